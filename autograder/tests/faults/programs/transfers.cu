// Copies and memsets that fall short, fill the wrong thing, or bring back what nothing wrote.
// Wrong: one-float-in-elements uninitialised 1 of 4 bytes | number of elements
// Wrong: size-of-pointer uninitialised 8 of 128 bytes | sizeof of a pointer
// Wrong: half-uploaded uninitialised 64 of 128 bytes | covers all | !number of elements
// Wrong: width-for-pitch uninitialised rows of 40 bytes, 512 apart | y * pitch
// Warned: memset-large-value mismatch fills bytes | 0xf4
// Warned: memset-one mismatch 16843009
// Warned: every-third-missing uninitialised out[2] | write them too
// Warned: grid-rounded-down uninitialised out[64] | Round the number of blocks up
// Warned: one-block-written uninitialised blockIdx.x
// Warned: never-launched uninitialised No kernel
// Right: memset-patterns
// Right: memset-one-for-bytes
// Right: padded-structs
// Right: pitched-array-whole
// Right: compacted-prefix
#include "scenario.cuh"

struct Sample {
    int count;
    double mean;

    bool operator==(const Sample& other) const { return count == other.count && mean == other.mean; }
};

template <class T>
__global__ void add_one(T* data) {
    data[threadIdx.x] += 1;
}

__global__ void add_column(const int* image, size_t row_bytes, int* out) {
    const char* row = reinterpret_cast<const char*>(image) + row_bytes;
    *out += *reinterpret_cast<const int*>(row);  // <- width-for-pitch
}

__global__ void number(int* out, int n, int block_stride, bool skips) {
    const int i = blockIdx.x * block_stride + threadIdx.x;
    if (i < n && !(skips && i % 3 == 2)) out[i] = i;  // <- every-third-missing
}

__global__ void summarise(Sample* samples) {
    samples[threadIdx.x].count = threadIdx.x;
    samples[threadIdx.x].mean = 0.5;
}

__global__ void keep_odd(int* kept, int* count) {
    if (global_index() % 2 == 1) kept[atomicAdd(count, 1)] = 1;
}

template <class T>
static void upload_and_add(int n, size_t bytes) {
    const T host[32] = {};
    T* data = unwritten<T>(n);
    check(cudaMemcpy(data, host, bytes, cudaMemcpyHostToDevice));  // <- one-float-in-elements half-uploaded
    add_one<<<1, n>>>(data);
    download(data, n);
}

static int* pitched(size_t& pitch) {
    int* image = nullptr;
    check(cudaMallocPitch(&image, &pitch, 40, 2));
    check(cudaMemset2D(image, pitch, 0, 40, 2));  // <- width-for-pitch
    return image;
}

static void start_from(int value) {
    int* data = unwritten(32);
    if (cured) data = generated(32, [=](int) { return value; });
    if (!cured) check(cudaMemset(data, value, 32 * sizeof(int)));  // <- memset-large-value memset-one
    add_one<<<1, 32>>>(data);
}

SCENARIO("one-float-in-elements") {
    upload_and_add<float>(1, cured ? sizeof(float) : 1);
}

SCENARIO("size-of-pointer") {
    upload_and_add<int>(32, cured ? 32 * sizeof(int) : sizeof(int*));
}

SCENARIO("half-uploaded") {
    upload_and_add<int>(32, (cured ? 32 : 16) * sizeof(int));
}

SCENARIO("width-for-pitch") {
    size_t pitch = 0;
    const int* image = pitched(pitch);
    int* out = zeros(1);
    add_column<<<1, 1>>>(image, cured ? pitch : 40, out);
    download(out, 1);
}

SCENARIO("memset-large-value") {
    start_from(500);
}

SCENARIO("memset-one") {
    start_from(1);
}

SCENARIO("every-third-missing") {
    int* out = unwritten(32);
    if (cured) check(cudaMemset(out, 0, 32 * sizeof(int)));
    number<<<1, 32>>>(out, 32, 32, true);
    download(out, 32);
}

SCENARIO("grid-rounded-down") {
    int* out = unwritten(70);
    number<<<(70 + (cured ? 31 : 0)) / 32, 32>>>(out, 70, 32, false);
    download(out, 70);
}

SCENARIO("one-block-written") {
    int* out = unwritten(70);
    number<<<3, 32>>>(out, 70, cured ? 32 : 0, false);
    download(out, 70);
}

SCENARIO("never-launched") {
    int* out = unwritten(32);
    if (cured) number<<<1, 32>>>(out, 32, 32, false);
    download(out, 32);
}

SCENARIO("memset-patterns") {
    const int patterns[] = {0, -1, 0xFF, 0x7F, 0x3F, 0x3F3F3F3F};
    for (const int value : patterns) start_from(value);
}

SCENARIO("memset-one-for-bytes") {
    char* flags = unwritten<char>(32);
    check(cudaMemset(flags, 1, 32));
    add_one<<<1, 32>>>(flags);
    expect_each(flags, 32, [](int) { return 2; });
}

SCENARIO("padded-structs") {
    Sample* samples = unwritten<Sample>(32);
    summarise<<<1, 32>>>(samples);
    expect_each(samples, 32, [](int i) { return Sample{i, 0.5}; });
}

SCENARIO("pitched-array-whole") {
    size_t pitch = 0;
    const int* image = pitched(pitch);
    require(download(image, 2 * pitch / sizeof(int))[pitch / sizeof(int)] == 0, "The second row is wrong.");
}

SCENARIO("compacted-prefix") {
    int* kept = unwritten(128);
    keep_odd<<<2, 64>>>(kept, zeros(1));
    require(download(kept, 128)[63] == 1, "The last element that is kept is wrong.");
}
