// How fast a card is. The cost model rests on these figures alone.
#pragma once

namespace warplab {

// clang-format off
#define WARPLAB_RATES(X)                                                                                  \
    /* The cycles for which one warp's instruction keeps a part of its multiprocessor busy. */            \
    X(float_cycles) X(integer_cycles) X(double_cycles) X(special_cycles)                                  \
    X(conversion_cycles) X(wide_conversion_cycles) /* The wide ones have 64 bits on one side. */          \
    X(shuffle_cycles) X(shared_cycles) X(line_cycles) /* For each turn at the banks, and each L1 line. */ \
    X(shared_atomic_cycles) X(shared_atomic_loop_cycles) /* For each turn. Floats need the loop. */       \
    /* The cycles until a result can be used. */                                                          \
    X(arithmetic_latency) X(double_latency) X(special_latency) X(branch_latency) X(barrier_latency)       \
    X(shared_latency) X(l1_latency) X(l2_latency) X(memory_latency) X(shared_atomic_loop_latency)         \
    X(block_latency) /* For starting a block, and seeing its stores out. */                               \
    /* Billions a second, for the whole card. A line is a scattered access within 128 bytes. */           \
    X(memory_bytes) X(memory_lines) X(l2_bytes) X(l2_read_lines) X(l2_written_lines)                      \
    X(atomic_sectors) X(atomics_in_one_slice) X(float_atomics_on_one_sector) X(block_starts)              \
    X(pinned_bytes) X(pageable_upload_bytes) X(pageable_download_bytes)                                   \
    X(allocated_bytes) X(pinned_allocated_bytes) /* Allocated and freed again. */                         \
    /* Microseconds. A call takes the host's time, and a launch or a copy the card's. */                  \
    X(call_us) X(launch_us) X(copy_us) X(wait_us) X(small_allocation_us) X(allocation_us)                 \
    X(pinned_allocation_us)                                                                               \
    /* Bytes. Arrays of up to `l2_share` in all stay in the L2 cache. */                                  \
    X(l1_size) X(l2_share)
// clang-format on

struct Rates {
#define WARPLAB_MEMBER(name) double name = 0;  // NOLINT(bugprone-macro-parentheses)
    WARPLAB_RATES(WARPLAB_MEMBER)
#undef WARPLAB_MEMBER
};

}  // namespace warplab
