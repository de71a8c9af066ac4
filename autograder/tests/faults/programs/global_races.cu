// Races in global memory, and the same work ordered by an atomic, a barrier, a fence or a second launch.
// Wrong: plain-add race atomicAdd | total[0]
// Wrong: plain-add-between-blocks race atomicAdd
// Wrong: barrier-between-blocks race two kernels | !atomic | !fence
// Wrong: blocks-write-same-place race element of its own | blockIdx
// Wrong: zero-beside-atomic race before the launch
// Wrong: flag-without-fence race __threadfence
// Wrong: shift-in-place race second array | !atomic
// Right: atomic-add
// Right: barrier-within-block
// Right: plain-add-in-turn
// Right: flag-with-fence
#include "scenario.cuh"

__global__ void plain_add(int* total, int base) {
    *total += base + global_index();  // <- plain-add plain-add-between-blocks
}

__global__ void reverse(int* scratch, int* out, int n) {
    const int i = global_index();
    scratch[i] = i;  // <- barrier-between-blocks
    __syncthreads();
    out[i] = scratch[n - 1 - i];  // <- barrier-between-blocks
}

__global__ void fill_scratch(int* scratch) {
    scratch[global_index()] = global_index();
}

__global__ void shift_down(const int* in, int* out, int n) {
    const int i = global_index();
    if (i + 1 < n) out[i] = in[i + 1];  // <- shift-in-place
}

__global__ void forget_block_index(int* out, int block_stride) {
    out[blockIdx.x * block_stride + threadIdx.x] = global_index();  // <- blocks-write-same-place
}

__global__ void atomic_add(int* total, bool clear) {
    const int i = global_index();
    if (clear && i == 0) *total = 0;  // <- zero-beside-atomic
    atomicAdd(total, i);              // <- zero-beside-atomic
}

__global__ void hand_over(int* data, volatile int* ready, int* out, int value, bool fence) {
    if (blockIdx.x == 0) {
        *data = value;  // <- flag-without-fence
        if (fence) __threadfence();
        *ready = 1;
    } else {
        while (*ready == 0) {
        }
        if (fence) __threadfence();
        *out = *data + 1;  // <- flag-without-fence
    }
}

SCENARIO("plain-add") {
    int* total = zeros(1);
    if (cured) return atomic_add<<<1, 32>>>(total, false);
    plain_add<<<1, 32>>>(total, 1);
}

SCENARIO("plain-add-between-blocks") {
    if (cured) return atomic_add<<<4, 1>>>(zeros(1), false);
    plain_add<<<4, 1>>>(zeros(1), 1);
}

SCENARIO("barrier-between-blocks") {
    int* scratch = zeros(64);
    if (!cured) return reverse<<<2, 32>>>(scratch, zeros(64), 64);
    fill_scratch<<<2, 32>>>(scratch);
    shift_down<<<2, 32>>>(scratch, zeros(64), 64);
}

SCENARIO("blocks-write-same-place") {
    forget_block_index<<<2, 32>>>(zeros(64), cured ? 32 : 0);
}

SCENARIO("zero-beside-atomic") {
    atomic_add<<<4, 1>>>(zeros(1), !cured);
}

SCENARIO("flag-without-fence") {
    hand_over<<<2, 1>>>(zeros(1), zeros(1), zeros(1), 41, cured);
}

SCENARIO("atomic-add") {
    int* total = zeros(1);
    atomic_add<<<4, 64>>>(total, false);
    expect(total, sum_below(256));
}

SCENARIO("barrier-within-block") {
    int* out = unwritten(64);
    reverse<<<1, 64>>>(unwritten(64), out, 64);
    expect_each(out, 64, [](int i) { return 63 - i; });
}

SCENARIO("plain-add-in-turn") {
    int* total = zeros(1);
    for (int i = 0; i < 5; ++i) plain_add<<<1, 1>>>(total, i);
    expect(total, sum_below(5));
}

SCENARIO("flag-with-fence") {
    int* out = unwritten(1);
    hand_over<<<2, 1>>>(unwritten(1), zeros(1), out, 41, true);
    expect(out, 42);
}

SCENARIO("shift-in-place") {
    int* data = counting(8);
    shift_down<<<8, 1>>>(data, cured ? zeros(8) : data, 8);
}
