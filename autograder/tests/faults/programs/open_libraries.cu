// The installed Thrust, CUB and libcu++. Their own code must not be blamed, and a fault inside it names the
// line that called it.
// Right: thrust
// Right: block-and-atomic
// Wrong: past-the-end out-of-bounds
// Wrong: reused-storage race
#include <thrust/device_ptr.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>

#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>

#include "scenario.cuh"

SCENARIO("thrust") {
    const thrust::device_ptr<int> values(unwritten(5000));
    thrust::sequence(values, values + 5000);
    require(thrust::reduce(values, values + 5000) == sum_below(5000), "The sum is wrong.");
    thrust::exclusive_scan(values, values + 5000, values);
    expect_each(values.get(), 5000, sum_below);
}

SCENARIO("past-the-end") {
    const thrust::device_ptr<int> values(unwritten(100));
    thrust::sequence(values, values + (cured ? 100 : 101));  // <- past-the-end
}

__global__ void sum_twice(int* total, bool waits) {
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Reduce::TempStorage storage;
    int sum = Reduce(storage).Sum(threadIdx.x);  // <- reused-storage
    if (waits) __syncthreads();
    sum += Reduce(storage).Sum(1);
    if (threadIdx.x == 0) cuda::atomic_ref<int, cuda::thread_scope_device>(*total) += sum;
}

void sum_in_blocks(bool waits) {
    int* total = zeros(1);
    sum_twice<<<3, 128>>>(total, waits);
    expect(total, 3 * sum_below(129));
}

SCENARIO("block-and-atomic") {
    sum_in_blocks(true);
}

SCENARIO("reused-storage") {
    sum_in_blocks(cured);
}
