// Cooperative groups: the grid, blocks, and groups within one warp.
#pragma once

#include <cuda_runtime.h>
#include <warplab/misuse.h>

#include <type_traits>

namespace cooperative_groups {
namespace detail {

WARPLAB_DEVICE unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
WARPLAB_DEVICE unsigned block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

WARPLAB_DEVICE unsigned lane() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

WARPLAB_DEVICE unsigned rank_among(unsigned lanes) {
    return __popc(lanes & ((1u << lane()) - 1));
}

/// The lane of the member with that rank, or 32 if there is none.
WARPLAB_DEVICE unsigned lane_of(unsigned lanes, unsigned rank) {
    if (rank >= static_cast<unsigned>(__popc(lanes))) return 32;
    for (; rank > 0; --rank) lanes &= lanes - 1;
    return __ffs(lanes) - 1;
}

WARPLAB_DEVICE unsigned lanes_below(unsigned lane) {
    return lane >= 32 ? ~0u : (1u << lane) - 1;
}

/// The caller's piece, when `lanes` is cut into pieces of `size` members.
WARPLAB_DEVICE unsigned piece_of(unsigned lanes, unsigned size) {
    const unsigned first = rank_among(lanes) / size * size;
    return lanes & lanes_below(lane_of(lanes, first + size)) & ~lanes_below(lane_of(lanes, first));
}

/// Turns a bit for each lane into a bit for each rank.
WARPLAB_DEVICE unsigned by_rank(unsigned lanes, unsigned bits) {
    unsigned packed = 0;
    for (unsigned rank = 0; lanes != 0; lanes &= lanes - 1, ++rank)
        packed |= static_cast<unsigned>((bits & lanes & -lanes) != 0) << rank;
    return packed;
}

/// The runtime sets it before each launch.
WARPLAB_DEVICE bool is_cooperative() {
    static __device__ volatile bool __warplab_is_cooperative;
    return __warplab_is_cooperative;
}

/// Each block adds its share of 2^31 to a count, whose top bit therefore turns over when the last has come.
WARPLAB_DEVICE void wait_for_grid(bool is_first_block, unsigned blocks) {
    static __device__ unsigned __warplab_arrivals;
    __syncthreads();
    if (rank_in_block() == 0) {
        if (!is_cooperative()) __warplab_misuse(__warplab::Misuse::lone_grid_sync);
        __threadfence();
        const unsigned before =
            atomicAdd(&__warplab_arrivals, is_first_block ? (1U << 31) - (blocks - 1) : 1);
        while (((before ^ *static_cast<volatile unsigned*>(&__warplab_arrivals)) >> 31) == 0) {
        }
    }
    __syncthreads();
}

enum class Shuffle { index, up, down, butterfly };

/// Shuffles a value of any type, a word at a time.
template <Shuffle kind, class T>
WARPLAB_DEVICE T shuffle(unsigned lanes, T value, unsigned source, int width) {
    static_assert(std::is_trivially_copyable<T>::value, "a shuffled value must be trivially copyable");
    constexpr unsigned count = (sizeof(T) + 3) / 4;
    unsigned words[count];
    words[count - 1] = 0;
    __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
    for (unsigned i = 0; i < count; ++i) {
        if constexpr (kind == Shuffle::index) words[i] = __shfl_sync(lanes, words[i], source, width);
        if constexpr (kind == Shuffle::up) words[i] = __shfl_up_sync(lanes, words[i], source, width);
        if constexpr (kind == Shuffle::down) words[i] = __shfl_down_sync(lanes, words[i], source, width);
        if constexpr (kind == Shuffle::butterfly) words[i] = __shfl_xor_sync(lanes, words[i], source, width);
    }
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
}

}  // namespace detail

/// A block or a group within a warp, when the code does not know which.
class thread_group {
public:
    /// No lanes at all stand for the whole block.
    WARPLAB_DEVICE explicit thread_group(unsigned lanes) : lanes_(lanes) {}
    WARPLAB_DEVICE unsigned warplab_lanes() const { return lanes_; }

    WARPLAB_DEVICE void sync() const { lanes_ == 0 ? __syncthreads() : __syncwarp(lanes_); }
    WARPLAB_DEVICE unsigned long long num_threads() const {
        return lanes_ == 0 ? detail::block_size() : __popc(lanes_);
    }
    WARPLAB_DEVICE unsigned long long size() const { return num_threads(); }
    WARPLAB_DEVICE unsigned long long thread_rank() const {
        return lanes_ == 0 ? detail::rank_in_block() : detail::rank_among(lanes_);
    }

protected:
    unsigned lanes_;
};

class thread_block : public thread_group {
public:
    WARPLAB_DEVICE static void sync() { __syncthreads(); }
    WARPLAB_DEVICE static unsigned thread_rank() { return detail::rank_in_block(); }
    WARPLAB_DEVICE static unsigned num_threads() { return detail::block_size(); }
    WARPLAB_DEVICE static unsigned size() { return num_threads(); }
    WARPLAB_DEVICE static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    WARPLAB_DEVICE static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    WARPLAB_DEVICE static dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    WARPLAB_DEVICE static dim3 group_dim() { return dim_threads(); }

private:
    WARPLAB_DEVICE thread_block() : thread_group(0) {}
    friend __device__ thread_block this_thread_block();
};

WARPLAB_DEVICE thread_block this_thread_block() {
    return thread_block();
}

class grid_group {
public:
    WARPLAB_DEVICE void sync() const { detail::wait_for_grid(block_rank() == 0, num_blocks()); }
    WARPLAB_DEVICE bool is_valid() const { return detail::is_cooperative(); }
    WARPLAB_DEVICE static unsigned long long block_rank() {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    WARPLAB_DEVICE static unsigned long long thread_rank() {
        return block_rank() * detail::block_size() + detail::rank_in_block();
    }
    WARPLAB_DEVICE static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    WARPLAB_DEVICE static unsigned long long num_threads() { return num_blocks() * detail::block_size(); }
    WARPLAB_DEVICE static unsigned long long size() { return num_threads(); }
    WARPLAB_DEVICE static dim3 block_index() { return thread_block::group_index(); }
    WARPLAB_DEVICE static dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    WARPLAB_DEVICE static dim3 group_dim() { return dim_blocks(); }

    template <class Group, class = std::enable_if_t<std::is_same<Group, thread_group>::value>>
    __device__ operator Group() const {
        static_assert(sizeof(Group) == 0, "unsupported: a grid_group used as a thread_group");
    }
};

WARPLAB_DEVICE grid_group this_grid() {
    return {};
}

namespace detail {

/// What tiles and coalesced groups share.
class warp_group : public thread_group {
public:
    WARPLAB_DEVICE warp_group(unsigned lanes, unsigned meta_rank, unsigned meta_size)
        : thread_group(lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}

    WARPLAB_DEVICE void sync() const { __syncwarp(lanes_); }
    WARPLAB_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
    WARPLAB_DEVICE unsigned meta_group_size() const { return meta_size_; }
    WARPLAB_DEVICE int any(int predicate) const { return __any_sync(lanes_, predicate); }
    WARPLAB_DEVICE int all(int predicate) const { return __all_sync(lanes_, predicate); }

private:
    unsigned meta_rank_;
    unsigned meta_size_;
};

}  // namespace detail

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public detail::warp_group {
    static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");
    static_assert(Size <= 32, "unsupported: a thread_block_tile of more than 32 threads");

public:
    WARPLAB_DEVICE thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : warp_group(detail::lanes_below(Size) << first_lane(), meta_rank, meta_size) {}

    WARPLAB_DEVICE static constexpr unsigned num_threads() { return Size; }
    WARPLAB_DEVICE static constexpr unsigned size() { return Size; }
    WARPLAB_DEVICE static unsigned thread_rank() { return detail::lane() % Size; }

    template <class T>
    WARPLAB_DEVICE T shfl(T value, int rank) const {
        return detail::shuffle<detail::Shuffle::index>(lanes_, value, rank, Size);
    }
    template <class T>
    WARPLAB_DEVICE T shfl_up(T value, unsigned delta) const {
        return detail::shuffle<detail::Shuffle::up>(lanes_, value, delta, Size);
    }
    template <class T>
    WARPLAB_DEVICE T shfl_down(T value, unsigned delta) const {
        return detail::shuffle<detail::Shuffle::down>(lanes_, value, delta, Size);
    }
    template <class T>
    WARPLAB_DEVICE T shfl_xor(T value, unsigned bits) const {
        return detail::shuffle<detail::Shuffle::butterfly>(lanes_, value, bits, Size);
    }

    WARPLAB_DEVICE unsigned ballot(int predicate) const { return by_rank(__ballot_sync(lanes_, predicate)); }
    template <class T>
    WARPLAB_DEVICE unsigned match_any(T value) const {
        return by_rank(__match_any_sync(lanes_, value));
    }
    template <class T>
    WARPLAB_DEVICE unsigned match_all(T value, int& same) const {
        return by_rank(__match_all_sync(lanes_, value, &same));
    }

private:
    WARPLAB_DEVICE static unsigned first_lane() { return detail::lane() / Size * Size; }
    WARPLAB_DEVICE unsigned by_rank(unsigned bits) const { return (bits & lanes_) >> first_lane(); }
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
public:
    WARPLAB_DEVICE explicit thread_block_tile(const Parent& parent)
        : thread_block_tile<Size, void>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size) {}
};

class coalesced_group : public detail::warp_group {
public:
    WARPLAB_DEVICE coalesced_group(unsigned lanes, unsigned meta_rank, unsigned meta_size)
        : warp_group(lanes, meta_rank, meta_size) {}

    WARPLAB_DEVICE unsigned num_threads() const { return __popc(lanes_); }
    WARPLAB_DEVICE unsigned size() const { return num_threads(); }
    WARPLAB_DEVICE unsigned thread_rank() const { return detail::rank_among(lanes_); }

    template <class T>
    WARPLAB_DEVICE T shfl(T value, unsigned rank) const {
        return detail::shuffle<detail::Shuffle::index>(lanes_, value, detail::lane_of(lanes_, rank % size()),
                                                       32);
    }
    template <class T>
    WARPLAB_DEVICE T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class T>
    WARPLAB_DEVICE T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
    }

    WARPLAB_DEVICE unsigned ballot(int predicate) const {
        return detail::by_rank(lanes_, __ballot_sync(lanes_, predicate));
    }
    template <class T>
    WARPLAB_DEVICE unsigned match_any(T value) const {
        return detail::by_rank(lanes_, __match_any_sync(lanes_, value));
    }
    template <class T>
    WARPLAB_DEVICE unsigned match_all(T value, int& same) const {
        return detail::by_rank(lanes_, __match_all_sync(lanes_, value, &same));
    }
};

WARPLAB_DEVICE coalesced_group coalesced_threads() {
    return {__activemask(), 0, 1};
}

WARPLAB_DEVICE thread_block_tile<1> this_thread() {
    return {detail::rank_in_block(), detail::block_size()};
}

template <unsigned Size, class Parent>
WARPLAB_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(parent);
}

WARPLAB_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0) asm volatile("trap;");
    if (parent.warplab_lanes() != 0) return thread_group(detail::piece_of(parent.warplab_lanes(), size));
    return thread_group(detail::lanes_below(size) << (detail::lane() & ~(size - 1)));
}

WARPLAB_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
    const thread_group piece = tiled_partition(static_cast<const thread_group&>(parent), size);
    return {piece.warplab_lanes(), parent.thread_rank() / size, (parent.size() + size - 1) / size};
}

template <class Group, class Label>
WARPLAB_DEVICE coalesced_group labeled_partition(const Group& parent, Label label) {
    return {__match_any_sync(parent.warplab_lanes(), (unsigned long long)label), 0, 1};
}

template <class Group>
WARPLAB_DEVICE coalesced_group binary_partition(const Group& parent, bool side) {
    return labeled_partition(parent, side);
}

template <class Group, class Function, class... Arguments>
WARPLAB_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
WARPLAB_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
    decltype(function(static_cast<Arguments&&>(arguments)...)) result{};
    if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
    return group.shfl(result, 0);
}

template <class Group>
WARPLAB_DEVICE void sync(const Group& group) {
    group.sync();
}
template <class Group>
WARPLAB_DEVICE void synchronize(const Group& group) {
    group.sync();
}
template <class Group>
WARPLAB_DEVICE auto thread_rank(const Group& group) {
    return group.thread_rank();
}
template <class Group>
WARPLAB_DEVICE auto group_size(const Group& group) {
    return group.size();
}

}  // namespace cooperative_groups
