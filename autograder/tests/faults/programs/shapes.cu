// Accesses outside arrays whose names and shapes only the source gives.
// Wrong: rows-for-columns out-of-bounds columns[4][64] | Swap the two | !last block
// Wrong: halo-forgotten out-of-bounds plane[8][9] | within [8][9] | !Swap
// Wrong: template-tile out-of-bounds square[8][0] | square[8][9]
// Wrong: block-larger-than-tile out-of-bounds one constant
// Wrong: tile-by-grid-index out-of-bounds by threadIdx
// Wrong: local-into-neighbour out-of-bounds nearest[6] | last index is 5
// Wrong: local-before-start out-of-bounds nearest[-1]
// Wrong: local-through-call out-of-bounds a local array of 24 bytes
// Wrong: local-in-unrolled-loop out-of-bounds window[4] | last index is 3
// Right: local-bytes-at-odd-places
// Right: local-struct-in-parts
#include "scenario.cuh"

#define SIDE 8
constexpr int threads = 2 * 32, depth = threads / 16;

template <bool swapped>
__global__ void sum_columns(int* out) {
    __shared__ int spare[threads], columns[depth][threads];
    const int t = threadIdx.x;
    spare[t] = t;
    for (int d = 0; d < depth; ++d) (swapped ? columns[t][d] : columns[d][t]) = d;  // <- rows-for-columns
    __syncthreads();
    out[t] = columns[1][t ^ 1] + spare[t ^ 1];
}

__global__ void shift_rows(int* out, int shift) {
    __shared__ int plane[SIDE][SIDE + 1];
    plane[threadIdx.y + shift][threadIdx.x] = 1;  // <- halo-forgotten
    __syncthreads();
    if (threadIdx.x + threadIdx.y == 0) *out = plane[shift][0];
}

template <int side>
__global__ void mark_row(double* out, int row) {
    __shared__ double square[side][side + 1];
    square[row][threadIdx.x] = 1;  // <- template-tile
    __syncthreads();
    *out = square[row][blockIdx.x];
}

__global__ void stage(int* out, int block_stride) {
    __shared__ int tile[32];
    tile[blockIdx.x * block_stride + threadIdx.x] = 1;  // <- block-larger-than-tile tile-by-grid-index
    __syncthreads();
    out[global_index()] = tile[0];
}

__device__ __noinline__ void put(int* list, int index) {
    list[index] = 7;  // <- local-through-call
}

__global__ void three_lists(const int* in, int* out, int index, bool calls) {
    int before[12], nearest[6], after[12];
    for (int i = 0; i < 12; ++i) before[i] = after[i] = nearest[i % 6] = in[i];
    if (calls) put(nearest, index);
    nearest[index] = 7;  // <- local-into-neighbour local-before-start
    *out = before[in[1]] + nearest[in[2]] + after[in[3]];
}

__global__ void small_lists(const int* in, int* out) {
    char letters[5], digits[3];
    short pairs[3];
    for (int i = 0; i < in[5]; ++i) letters[i] = i;
    for (int i = 0; i < in[3]; ++i) digits[i] = pairs[i] = 10 * i;
    *out = letters[in[4]] + digits[in[2]] + pairs[in[1]];
}

template <int last>
__global__ void sum_window(const int* in, int* out) {
    int window[4];
    for (int j = 0; j <= last; ++j) window[j] = in[j];  // <- local-in-unrolled-loop
    *out = window[0] + window[3];
}

struct Stack {
    int items[4];
    int count;

    __device__ void push(int item) { items[count++] = item; }
};

__device__ Stack stack_of(const int* in) {
    Stack stack{};
    for (int i = 0; i < in[3]; ++i) stack.push(in[i]);
    return stack;
}

__global__ void read_stack(const int* in, int* out) {
    auto [items, count] = stack_of(in);
    *out = items[count - 1] + count;
}

SCENARIO("rows-for-columns") {
    (cured ? sum_columns<false> : sum_columns<true>)<<<1, threads>>>(zeros(threads));
}

SCENARIO("halo-forgotten") {
    shift_rows<<<1, dim3(SIDE, SIDE)>>>(zeros(1), cured ? 0 : 1);
}

SCENARIO("template-tile") {
    mark_row<8><<<1, 1>>>(zeros<double>(1), cured ? 7 : 8);
}

SCENARIO("block-larger-than-tile") {
    stage<<<1, cured ? 32 : 64>>>(zeros(64), 0);
}

SCENARIO("tile-by-grid-index") {
    stage<<<2, 32>>>(zeros(64), cured ? 0 : 32);
}

SCENARIO("local-into-neighbour") {
    three_lists<<<1, 1>>>(counting(12), zeros(1), cured ? 5 : 6, false);
}

SCENARIO("local-before-start") {
    three_lists<<<1, 1>>>(counting(12), zeros(1), cured ? 0 : -1, false);
}

SCENARIO("local-through-call") {
    three_lists<<<1, 1>>>(counting(12), zeros(1), cured ? 5 : 6, true);
}

SCENARIO("local-in-unrolled-loop") {
    (cured ? sum_window<3> : sum_window<4>)<<<1, 1>>>(counting(8), zeros(1));
}

SCENARIO("local-struct-in-parts") {
    int* out = unwritten(1);
    read_stack<<<1, 1>>>(counting(4), out);
    expect(out, 2 + 3);
}

SCENARIO("local-bytes-at-odd-places") {
    int* out = unwritten(1);
    small_lists<<<1, 1>>>(counting(6), out);
    expect(out, 4 + 20 + 10);
}
