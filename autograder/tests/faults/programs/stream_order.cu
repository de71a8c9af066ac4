// Data used before the stream that has it was waited for. The marked line is the access that comes too early.
// Wrong: kernel-to-kernel stream-order one stream | !offsets | !default stream
// Wrong: event-recorded-too-early stream-order
// Wrong: copy-on-other-stream stream-order
// Wrong: default-copy-after-non-blocking stream-order default stream
// Wrong: host-reads-before-wait stream-order
// Wrong: host-rewrites-upload stream-order
// Wrong: chunks-overlap stream-order offsets
// Wrong: pageable-upload stream-order before the data has arrived
// Wrong: used-before-allocated stream-order exists only once
// Wrong: freed-while-used stream-order gone as soon as
// Wrong: time-before-wait stream-order cudaEventSynchronize
// Right: pageable-upload-to-blocking-stream
// Right: pinned-upload-to-non-blocking-stream
// Right: allocation-within-one-stream
// Right: time-after-download
// Right: stream-waits-for-event
// Right: host-waits-for-event
// Right: default-stream-orders
// Right: disjoint-chunks
// Right: shared-input
// Right: upload-buffer-reused
#include "scenario.cuh"

constexpr int n = 64;
constexpr size_t bytes = n * sizeof(int);

__global__ void produce(int* out) {
    out[threadIdx.x] = threadIdx.x;
}

__global__ void twice(const int* in, int* out) {
    const int value = in[threadIdx.x];  // <- kernel-to-kernel event-recorded-too-early
    out[threadIdx.x] = 2 * value;
}

static cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
    cudaStream_t stream;
    check(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

static cudaEvent_t record(cudaStream_t stream) {
    cudaEvent_t event;
    check(cudaEventCreate(&event));
    check(cudaEventRecord(event, stream));
    return event;
}

static int* pinned_counting(int count) {
    int* host = nullptr;
    check(cudaMallocHost(&host, count * sizeof(int)));
    for (int i = 0; i < count; ++i) host[i] = i;
    return host;
}

static void expect_doubled(const int* device) {
    expect_each(device, n, [](int i) { return 2 * i; });
}

struct Pipeline {
    int* data = zeros(n);
    int* out = zeros(n);
    int* host = pinned_counting(n);
    cudaStream_t first = new_stream();
    cudaStream_t second = new_stream();
};

SCENARIO("kernel-to-kernel") {
    const Pipeline p;
    produce<<<1, n, 0, p.first>>>(p.data);
    twice<<<1, n, 0, cured ? p.first : p.second>>>(p.data, p.out);
}

SCENARIO("event-recorded-too-early") {
    const Pipeline p;
    const cudaEvent_t event = record(p.first);
    produce<<<1, n, 0, p.first>>>(p.data);
    check(cudaStreamWaitEvent(p.second, cured ? record(p.first) : event, 0));
    twice<<<1, n, 0, p.second>>>(p.data, p.out);
}

SCENARIO("copy-on-other-stream") {
    const Pipeline p;
    produce<<<1, n, 0, p.first>>>(p.data);
    if (cured) check(cudaStreamSynchronize(p.first));
    cudaMemcpyAsync(p.host, p.data, bytes, cudaMemcpyDeviceToHost, p.second);  // <- copy-on-other-stream
}

SCENARIO("default-copy-after-non-blocking") {
    const Pipeline p;
    produce<<<1, n, 0, p.first>>>(p.data);
    if (cured) check(cudaStreamSynchronize(p.first));
    cudaMemcpy(p.host, p.data, bytes, cudaMemcpyDeviceToHost);  // <- default-copy-after-non-blocking
}

SCENARIO("host-reads-before-wait") {
    const Pipeline p;
    check(cudaMemcpyAsync(p.host, p.data, bytes, cudaMemcpyDeviceToHost, p.first));
    if (cured) check(cudaStreamSynchronize(p.first));
    printf("%d\n", p.host[5]);  // <- host-reads-before-wait
}

SCENARIO("host-rewrites-upload") {
    const Pipeline p;
    check(cudaMemcpyAsync(p.data, p.host, bytes, cudaMemcpyHostToDevice, p.first));
    if (cured) check(cudaStreamSynchronize(p.first));
    p.host[5] = -1;  // <- host-rewrites-upload
    check(cudaStreamSynchronize(p.first));
}

SCENARIO("stream-waits-for-event") {
    const Pipeline p;
    produce<<<1, n, 0, p.first>>>(p.data);
    check(cudaStreamWaitEvent(p.second, record(p.first), 0));
    twice<<<1, n, 0, p.second>>>(p.data, p.out);
    check(cudaStreamSynchronize(p.second));
    expect_doubled(p.out);
}

SCENARIO("host-waits-for-event") {
    const Pipeline p;
    check(cudaMemcpyAsync(p.host, p.data, bytes, cudaMemcpyDeviceToHost, p.first));
    check(cudaEventSynchronize(record(p.first)));
    require(p.host[5] == 0, "The download has not arrived.");
}

SCENARIO("default-stream-orders") {
    const Pipeline p;
    const cudaStream_t blocking = new_stream(cudaStreamDefault);
    produce<<<1, n>>>(p.data);
    twice<<<1, n, 0, blocking>>>(p.data, p.out);
    expect_doubled(p.out);
}

SCENARIO("disjoint-chunks") {
    const cudaStream_t streams[2] = {new_stream(), new_stream()};
    int* host = pinned_counting(4 * n);
    int* data = unwritten(4 * n);
    for (int chunk = 0; chunk < 4; ++chunk) {
        const cudaStream_t stream = streams[chunk % 2];
        const int start = chunk * n;
        check(cudaMemcpyAsync(data + start, host + start, bytes, cudaMemcpyHostToDevice, stream));
        twice<<<1, n, 0, stream>>>(data + start, data + start);
        check(cudaMemcpyAsync(host + start, data + start, bytes, cudaMemcpyDeviceToHost, stream));
    }
    // One stream's chunks are read while the other's, on the same page, are still pending.
    for (int s = 0; s < 2; ++s) {
        check(cudaStreamSynchronize(streams[s]));
        for (int i = 0; i < 4 * n; ++i) {
            if (i / n % 2 == s) require(host[i] == 2 * i, "A chunk is wrong.");
        }
    }
}

SCENARIO("shared-input") {
    const Pipeline p;
    const int* in = counting(n);
    twice<<<1, n, 0, p.first>>>(in, p.data);
    twice<<<1, n, 0, p.second>>>(in, p.out);
    check(cudaDeviceSynchronize());
    expect_doubled(p.data);
    expect_doubled(p.out);
}

SCENARIO("upload-buffer-reused") {
    const Pipeline p;
    check(cudaMemcpyAsync(p.data, p.host, bytes, cudaMemcpyHostToDevice, p.first));
    require(p.host[5] == 5, "Reading a pending upload is allowed, and gives what was written.");
    check(cudaStreamSynchronize(p.first));
    p.host[5] = -1;
    expect_each(p.data, n, [](int i) { return i; });
}

SCENARIO("chunks-overlap") {
    int* data = unwritten(2 * n);
    const cudaStream_t streams[2] = {new_stream(), new_stream()};
#pragma nounroll
    for (int i = 0; i < 2; ++i) check(cudaMemsetAsync(data + (cured ? i * n : i), 0, bytes, streams[i]));
}

SCENARIO("pageable-upload") {
    const Pipeline p;
    const int host[n] = {};
    check(cudaMemcpy(p.data, host, bytes, cudaMemcpyHostToDevice));  // <- pageable-upload
    if (cured) check(cudaDeviceSynchronize());
    twice<<<1, n, 0, p.first>>>(p.data, p.out);
}

SCENARIO("used-before-allocated") {
    const Pipeline p;
    int* scratch = nullptr;
    check(cudaMallocAsync(&scratch, bytes, p.first));  // <- used-before-allocated
    if (cured) check(cudaStreamWaitEvent(p.second, record(p.first), 0));
    produce<<<1, n, 0, p.second>>>(scratch);
}

SCENARIO("freed-while-used") {
    const Pipeline p;
    twice<<<1, n, 0, p.first>>>(p.data, p.out);
    check(cudaFreeAsync(p.data, cured ? p.first : p.second));  // <- freed-while-used
}

static void time_a_kernel(void (*wait)(cudaEvent_t, const int*)) {
    int* data = unwritten(n);
    const cudaEvent_t start = record(nullptr);
    produce<<<1, n>>>(data);
    const cudaEvent_t stop = record(nullptr);
    wait(stop, data);
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop));  // <- time-before-wait
}

SCENARIO("time-before-wait") {
    time_a_kernel([](cudaEvent_t stop, const int*) {
        if (cured) check(cudaEventSynchronize(stop));
    });
}

SCENARIO("time-after-download") {
    time_a_kernel([](cudaEvent_t, const int* data) { download(data, n); });
}

SCENARIO("pageable-upload-to-blocking-stream") {
    const Pipeline p;
    check(cudaMemcpy(p.data, download(counting(n), n), bytes, cudaMemcpyHostToDevice));
    twice<<<1, n, 0, new_stream(cudaStreamDefault)>>>(p.data, p.out);
    expect_doubled(p.out);
}

SCENARIO("pinned-upload-to-non-blocking-stream") {
    const Pipeline p;
    check(cudaMemcpy(p.data, p.host, bytes, cudaMemcpyHostToDevice));
    twice<<<1, n, 0, p.first>>>(p.data, p.out);
    check(cudaStreamSynchronize(p.first));
    expect_doubled(p.out);
}

SCENARIO("allocation-within-one-stream") {
    const Pipeline p;
    int* scratch = nullptr;
    check(cudaMallocAsync(&scratch, bytes, p.first));
    produce<<<1, n, 0, p.first>>>(scratch);
    twice<<<1, n, 0, p.first>>>(scratch, p.out);
    check(cudaFreeAsync(scratch, p.first));
    check(cudaStreamSynchronize(p.first));
    expect_doubled(p.out);
}
