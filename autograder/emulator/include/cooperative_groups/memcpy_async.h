// A group's copy, which its threads share.
#pragma once

#include <cooperative_groups.h>
#include <cuda_pipeline.h>

namespace cooperative_groups {

template <class Group, class T, class Size>
WARPLAB_DEVICE void memcpy_async(const Group& group, T* to, const T* from, const Size& size) {
    const size_t bytes = size;
    char* const target = reinterpret_cast<char*>(to);
    const char* const source = reinterpret_cast<const char*>(from);
    if (__isShared(to) && __isGlobal(from) && (size_t(to) | size_t(from) | bytes) % 4 == 0) {
        for (size_t i = 4 * group.thread_rank(); i < bytes; i += 4 * group.size())
            __pipeline_memcpy_async(target + i, source + i, 4);
    } else {
        for (size_t i = group.thread_rank(); i < bytes; i += group.size()) target[i] = source[i];
    }
    __pipeline_commit();
}

/// This form counts elements.
template <class Group, class T>
WARPLAB_DEVICE void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count) {
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <unsigned Newest, class Group>
WARPLAB_DEVICE void wait_prior(const Group& group) {
    __pipeline_wait_prior(Newest);
    group.sync();
}

template <class Group>
WARPLAB_DEVICE void wait(const Group& group) {
    wait_prior<0>(group);
}

}  // namespace cooperative_groups
