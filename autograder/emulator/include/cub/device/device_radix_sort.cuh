// cub::DeviceRadixSort.
#pragma once

#include <cub/detail/host.cuh>

namespace cub {

template <class T>
struct DoubleBuffer {
    T* d_buffers[2] = {nullptr, nullptr};
    int selector = 0;

    DoubleBuffer() = default;
    __host__ __device__ DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
    __host__ __device__ T* Current() const { return d_buffers[selector]; }
    __host__ __device__ T* Alternate() const { return d_buffers[selector ^ 1]; }
};

namespace detail {

/// What a sort reads and writes: two arrays, the two halves of a DoubleBuffer, or nothing.
template <class T>
struct Sorted {
    WarplabCubArray array{};
    int* selector = nullptr;

    Sorted() = default;
    Sorted(const T* in, T* out) : array{in, out, sizeof(T)} {}
    Sorted(DoubleBuffer<T>& buffer)
        : array{buffer.Current(), buffer.Alternate(), sizeof(T)}, selector(&buffer.selector) {}
};

template <class Key, class Value = Key>
cudaError_t radix_sort(const WarplabCubCall& call, int begin_bit, int end_bit, bool descending,
                       Sorted<Key> keys, Sorted<Value> values = {}) {
    static_assert(std::is_arithmetic_v<Key> && sizeof(Key) <= 8,
                  "unsupported: CUB's radix sort on keys that are not plain numbers");
    constexpr WarplabCubKey key = std::is_floating_point_v<Key> ? WarplabCubKey::floating
                                  : std::is_signed_v<Key>       ? WarplabCubKey::signed_integer
                                                                : WarplabCubKey::unsigned_integer;
    // Without a DoubleBuffer, CUB keeps a copy of the data in its storage.
    const std::size_t copy = keys.selector ? 0 : call.count * (sizeof(Key) + values.array.item_size);
    return serve(call, storage_for_blocks(call.count) + copy, sort_instructions, [&] {
        warplab_cub_radix_sort(keys.array, values.array, call.count, {key, begin_bit, end_bit, descending});
        if (keys.selector) *keys.selector ^= 1;
        if (values.selector) *values.selector ^= 1;
    });
}

}  // namespace detail

struct DeviceRadixSort {
    template <class Key>
    static cudaError_t SortKeys(void* storage, size_t& bytes, const Key* keys_in, Key* keys_out, size_t count,
                                int begin_bit = 0, int end_bit = sizeof(Key) * 8,
                                cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key>({"cub::DeviceRadixSort::SortKeys", storage, &bytes, stream, count},
                                       begin_bit, end_bit, false, {keys_in, keys_out});
    }

    template <class Key>
    static cudaError_t SortKeys(void* storage, size_t& bytes, DoubleBuffer<Key>& keys, size_t count,
                                int begin_bit = 0, int end_bit = sizeof(Key) * 8,
                                cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key>({"cub::DeviceRadixSort::SortKeys", storage, &bytes, stream, count},
                                       begin_bit, end_bit, false, keys);
    }

    template <class Key>
    static cudaError_t SortKeysDescending(void* storage, size_t& bytes, const Key* keys_in, Key* keys_out,
                                          size_t count, int begin_bit = 0, int end_bit = sizeof(Key) * 8,
                                          cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key>(
            {"cub::DeviceRadixSort::SortKeysDescending", storage, &bytes, stream, count}, begin_bit, end_bit,
            true, {keys_in, keys_out});
    }

    template <class Key>
    static cudaError_t SortKeysDescending(void* storage, size_t& bytes, DoubleBuffer<Key>& keys, size_t count,
                                          int begin_bit = 0, int end_bit = sizeof(Key) * 8,
                                          cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key>(
            {"cub::DeviceRadixSort::SortKeysDescending", storage, &bytes, stream, count}, begin_bit, end_bit,
            true, keys);
    }

    template <class Key, class Value>
    static cudaError_t SortPairs(void* storage, size_t& bytes, const Key* keys_in, Key* keys_out,
                                 const Value* values_in, Value* values_out, size_t count, int begin_bit = 0,
                                 int end_bit = sizeof(Key) * 8, cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key, Value>(
            {"cub::DeviceRadixSort::SortPairs", storage, &bytes, stream, count}, begin_bit, end_bit, false,
            {keys_in, keys_out}, {values_in, values_out});
    }

    template <class Key, class Value>
    static cudaError_t SortPairs(void* storage, size_t& bytes, DoubleBuffer<Key>& keys,
                                 DoubleBuffer<Value>& values, size_t count, int begin_bit = 0,
                                 int end_bit = sizeof(Key) * 8, cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key, Value>(
            {"cub::DeviceRadixSort::SortPairs", storage, &bytes, stream, count}, begin_bit, end_bit, false,
            keys, values);
    }

    template <class Key, class Value>
    static cudaError_t SortPairsDescending(void* storage, size_t& bytes, const Key* keys_in, Key* keys_out,
                                           const Value* values_in, Value* values_out, size_t count,
                                           int begin_bit = 0, int end_bit = sizeof(Key) * 8,
                                           cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key, Value>(
            {"cub::DeviceRadixSort::SortPairsDescending", storage, &bytes, stream, count}, begin_bit, end_bit,
            true, {keys_in, keys_out}, {values_in, values_out});
    }

    template <class Key, class Value>
    static cudaError_t SortPairsDescending(void* storage, size_t& bytes, DoubleBuffer<Key>& keys,
                                           DoubleBuffer<Value>& values, size_t count, int begin_bit = 0,
                                           int end_bit = sizeof(Key) * 8, cudaStream_t stream = nullptr) {
        return detail::radix_sort<Key, Value>(
            {"cub::DeviceRadixSort::SortPairsDescending", storage, &bytes, stream, count}, begin_bit, end_bit,
            true, keys, values);
    }
};

}  // namespace cub
