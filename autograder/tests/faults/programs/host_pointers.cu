// Pointers used on the wrong side of the bus, and the host memory that a kernel may use.
// Wrong: heap-in-kernel host-pointer cudaMalloc | !__device__
// Wrong: stack-in-kernel host-pointer
// Wrong: host-pointer-in-struct host-pointer
// Wrong: host-reads-device host-pointer data, which has 128 bytes
// Wrong: host-writes-device host-pointer
// Wrong: upload-called-download host-pointer
// Wrong: download-called-upload host-pointer
// Wrong: variable-as-argument host-pointer by its name
// Wrong: variable-in-memset host-pointer cudaGetSymbolAddress
// Wrong: address-of-pointer host-pointer without &
// Wrong: pinned-to-cuda-free host-pointer cudaFreeHost
// Right: mapped-pinned
// Right: device-pointer-in-struct
// Right: direction-inferred
#include "scenario.cuh"

struct View {
    int* data;
    int size;
};

__global__ void increment(int* data) {
    data[threadIdx.x] += 1;  // <- heap-in-kernel stack-in-kernel
}

__global__ void store_size(View view) {
    view.data[threadIdx.x] = view.size;  // <- host-pointer-in-struct
}

__device__ int table[32];

__global__ void increment_table() {
    table[threadIdx.x] += 1;
}

SCENARIO("heap-in-kernel") {
    increment<<<1, 32>>>(cured ? zeros(32) : new int[32]());
}

SCENARIO("stack-in-kernel") {
    int host[32] = {};
    increment<<<1, 32>>>(cured ? zeros(32) : host);
    check(cudaDeviceSynchronize());
}

SCENARIO("host-pointer-in-struct") {
    store_size<<<1, 32>>>(View{cured ? zeros(32) : new int[32](), 32});
}

SCENARIO("host-reads-device") {
    const int* data = counting(32);
    printf("%d\n", (cured ? download(data, 32) : data)[5]);  // <- host-reads-device
}

SCENARIO("host-writes-device") {
    int* data = zeros(32);
    int host[32] = {};
    (cured ? host : data)[5] = 1;  // <- host-writes-device
    if (cured) check(cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice));
    increment<<<1, 32>>>(data);
}

SCENARIO("upload-called-download") {
    const int host[32] = {};
    int* data = zeros(32);
    const cudaMemcpyKind kind = cured ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    cudaMemcpy(data, host, sizeof host, kind);  // <- upload-called-download
}

SCENARIO("download-called-upload") {
    int host[32] = {};
    const int* data = zeros(32);
    const cudaMemcpyKind kind = cured ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
    cudaMemcpy(host, data, sizeof host, kind);  // <- download-called-upload
}

SCENARIO("mapped-pinned") {
    int* host = nullptr;
    int* device = nullptr;
    check(cudaHostAlloc(&host, 32 * sizeof(int), cudaHostAllocMapped));
    check(cudaHostGetDevicePointer(&device, host, 0));
    for (int i = 0; i < 32; ++i) host[i] = i;
    increment<<<1, 32>>>(device);
    check(cudaDeviceSynchronize());
    for (int i = 0; i < 32; ++i) require(host[i] == i + 1, "The host does not see the kernel's result.");
    check(cudaFreeHost(host));
}

SCENARIO("device-pointer-in-struct") {
    const View view{unwritten(32), 32};
    store_size<<<1, 32>>>(view);
    expect_each(view.data, 32, [](int) { return 32; });
}

SCENARIO("direction-inferred") {
    int value = 41;
    int* data = unwritten(1);
    check(cudaMemcpy(data, &value, sizeof value, cudaMemcpyDefault));
    increment<<<1, 1>>>(data);
    check(cudaMemcpy(&value, data, sizeof value, cudaMemcpyDefault));
    require(value == 42, "The value did not come back incremented.");
}

SCENARIO("variable-as-argument") {
    if (cured) return increment_table<<<1, 32>>>();
    increment<<<1, 32>>>(table);
}

SCENARIO("variable-in-memset") {
    void* address = table;
    if (cured) check(cudaGetSymbolAddress(&address, table));
    cudaMemset(address, 0, sizeof table);  // <- variable-in-memset
}

SCENARIO("address-of-pointer") {
    int* data = unwritten(1);
    cudaMemset(cured ? static_cast<void*>(data) : &data, 0, sizeof(int));  // <- address-of-pointer
}

SCENARIO("pinned-to-cuda-free") {
    int* host = nullptr;
    check(cudaMallocHost(&host, sizeof(int)));
    (cured ? cudaFreeHost : cudaFree)(host);  // <- pinned-to-cuda-free
}
