// Accesses outside an allocation, and accesses that just stay inside one.
// Wrong: write-past-end out-of-bounds out[100] | last block
// Wrong: read-past-end out-of-bounds 1 above | !last block
// Wrong: negative-index out-of-bounds 1 below
// Wrong: atomic-past-end out-of-bounds bins[31]
// Wrong: vector-across-end out-of-bounds
// Wrong: use-after-free out-of-bounds data, which has 128 bytes
// Wrong: null-pointer out-of-bounds cudaMalloc
// Wrong: wild-pointer out-of-bounds !last block
// Wrong: upload-past-end out-of-bounds same count
// Wrong: download-past-end out-of-bounds offset and the size
// Wrong: memset-past-end out-of-bounds
// Wrong: allocated-in-elements out-of-bounds second, which | size is in bytes | !last block
// Wrong: copied-into-elements out-of-bounds 4 times
// Wrong: grid-far-too-large out-of-bounds same count | !last block
// Wrong: far-index out-of-bounds in[1000] | Compare how | !last block
// Wrong: far-negative-index out-of-bounds is negative
// Wrong: plane-without-guard out-of-bounds x and y
// Wrong: freed-twice out-of-bounds once
// Wrong: freed-from-middle out-of-bounds very pointer
// Right: guarded-write
// Right: negative-index-from-middle
// Right: allocate-after-free
// Right: copy-up-to-end
#include "scenario.cuh"

__global__ void number(int* out, int last) {
    const int i = global_index();
    if (i <= last) {
        out[i] = i;  // <- write-past-end use-after-free null-pointer wild-pointer
    }
}

__global__ void shift(const int* in, int* out, int offset, bool checks = false) {
    const int i = global_index();
    if (checks && (i + offset < 0 || i + offset >= gridDim.x * blockDim.x)) return;
    const int value = in[i + offset];  // <- read-past-end negative-index
    out[i] = value;
}

__global__ void histogram(const int* in, int* bins) {
    const int bin = in[global_index()];
    atomicAdd(&bins[bin], 1);  // <- atomic-past-end
}

__global__ void number_by_fours(int4* out) {
    const int i = global_index();
    const int4 four = make_int4(i, i + 1, i + 2, i + 3);
    out[i] = four;  // <- vector-across-end
}

__global__ void paint(int* image, int width, int height, bool checks) {
    const int x = global_index();
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (checks && y >= height) return;
    image[y * width + x] = 1;  // <- plane-without-guard
}

SCENARIO("write-past-end") {
    int* out = zeros(100);
    number<<<2, 64>>>(out, cured ? 99 : 100);
}

SCENARIO("read-past-end") {
    shift<<<2, 32>>>(counting(64), zeros(64), 1, cured);
}

SCENARIO("negative-index") {
    shift<<<2, 32>>>(counting(64), zeros(64), -1, cured);
}

SCENARIO("atomic-past-end") {
    int* bins = zeros(cured ? 32 : 31);
    histogram<<<1, 32>>>(counting(32), bins);
}

SCENARIO("vector-across-end") {
    number_by_fours<<<1, 8>>>(reinterpret_cast<int4*>(zeros(cured ? 32 : 30)));
}

SCENARIO("use-after-free") {
    int* data = zeros(32);
    if (!cured) check(cudaFree(data));
    number<<<1, 32>>>(data, 31);
    if (cured) check(cudaFree(data));
}

SCENARIO("null-pointer") {
    number<<<1, 32>>>(cured ? unwritten(32) : nullptr, 31);
}

SCENARIO("wild-pointer") {
    number<<<1, 32>>>(zeros(32) + (cured ? 0 : 1 << 28), 31);
}

SCENARIO("upload-past-end") {
    const int host[33] = {};
    int* data = zeros(cured ? 33 : 32);
    cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);  // <- upload-past-end
}

SCENARIO("download-past-end") {
    int host[32];
    const int* data = zeros(32);
    const size_t bytes = sizeof host - (cured ? sizeof(int) : 0);
    cudaMemcpy(host, data + 1, bytes, cudaMemcpyDeviceToHost);  // <- download-past-end
}

SCENARIO("memset-past-end") {
    int* data = zeros(32);
    cudaMemset(data, 0, 32 * sizeof(int) + (cured ? 0 : 1));  // <- memset-past-end
}

SCENARIO("guarded-write") {
    int* out = unwritten(100);
    number<<<2, 64>>>(out, 99);
    expect_each(out, 100, [](int i) { return i; });
}

SCENARIO("negative-index-from-middle") {
    int* out = unwritten(32);
    shift<<<1, 32>>>(counting(32) + 16, out, -16);
    expect_each(out, 32, [](int i) { return i; });
}

SCENARIO("allocate-after-free") {
    for (int n = 1; n <= 32; ++n) {
        int* out = unwritten(n);
        number<<<1, 32>>>(out, n - 1);
        expect_each(out, n, [](int i) { return i; });
        check(cudaFree(out));
    }
}

SCENARIO("copy-up-to-end") {
    const int host[2] = {30, 31};
    int* data = zeros(32);
    check(cudaMemcpy(data + 30, host, sizeof host, cudaMemcpyHostToDevice));
    expect_each(data, 32, [](int i) { return i < 30 ? 0 : i; });
}

SCENARIO("allocated-in-elements") {
    constexpr int n = 100;
    int *first, *second;
    cudaMalloc(&first, n * sizeof(int)), cudaMalloc(&second, cured ? n * sizeof(int) : n);
    number<<<4, 32>>>(second, n - 1);
}

SCENARIO("copied-into-elements") {
    const int host[32] = {};
    int* data = nullptr;
    check(cudaMalloc(&data, cured ? sizeof host : 32));
    cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);  // <- copied-into-elements
}

SCENARIO("grid-far-too-large") {
    number<<<cured ? 2 : 50, 32>>>(zeros(64), 10'000);
}

SCENARIO("far-index") {
    const int* in = counting(64);
    shift<<<1, 1>>>(in, zeros(1), cured ? 10 : 1000);
}

SCENARIO("far-negative-index") {
    shift<<<2, 32>>>(counting(64), zeros(64), -1000, cured);
}

SCENARIO("plane-without-guard") {
    paint<<<dim3(2, 2), dim3(8, 8)>>>(zeros(16 * 11), 16, 11, cured);
}

SCENARIO("freed-twice") {
    int* data = zeros(1);
    cudaFree(data);
    if (!cured) cudaFree(data);  // <- freed-twice
}

SCENARIO("freed-from-middle") {
    cudaFree(zeros(2) + (cured ? 0 : 1));  // <- freed-from-middle
}
