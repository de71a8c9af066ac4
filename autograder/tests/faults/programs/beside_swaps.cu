// Races in an array that atomicCAS also works on, and lock-free code that is right.
// Wrong: sum-beside-key race atomicAdd
// Wrong: counter-behind-table race atomicAdd
// Wrong: plain-add-on-swapped-word race atomicAdd
// Wrong: lock-beside-data-without-fences race atomicAdd
// Right: map-of-distinct-keys
// Right: float-maximum
// Right: lock-beside-data
// Right: compression-of-given-links
#include "scenario.cuh"

constexpr int slots = 128;

struct Entry {
    int key;
    int value;

    bool operator==(const Entry& other) const { return key == other.key && value == other.value; }
};

/// Keys start at 1.
__device__ Entry& claim(Entry* table, int key) {
    for (int slot = key % slots;; slot = (slot + 1) % slots) {
        const int owner = atomicCAS(&table[slot].key, 0, key);
        if (owner == 0 || owner == key) return table[slot];
    }
}

template <bool atomic>
__global__ void sum_by_key(Entry* table, const int* keys, int distinct) {
    Entry& entry = claim(table, keys[global_index()] % distinct + 1);
    if (atomic) atomicAdd(&entry.value, global_index());
    if (!atomic) entry.value += global_index();  // <- sum-beside-key
}

__global__ void insert(Entry* table, const int* keys) {
    claim(table, keys[global_index()] + 1).value = global_index();
}

template <bool atomic>
__global__ void count_claims(int* set, int counter) {
    atomicCAS(&set[global_index()], 0, 1);
    if (atomic) atomicAdd(&set[counter], 1);
    if (!atomic) ++set[counter];  // <- counter-behind-table plain-add-on-swapped-word
}

__global__ void maximum(float* best) {
    const float value = global_index() * 37 % 128;
    int* word = reinterpret_cast<int*>(best);
    for (int seen = *word, assumed; __int_as_float(seen) < value;) {
        assumed = seen;
        seen = atomicCAS(word, assumed, __float_as_int(value));
    }
}

template <bool fences, bool atomic = false>
__global__ void add_under_lock(Entry* guarded) {
    while (atomicCAS(&guarded->key, 0, 1) != 0) {
    }
    if (fences) __threadfence();
    if (atomic) atomicAdd(&guarded->value, 1);
    if (!atomic) guarded->value += 1;  // <- lock-beside-data-without-fences
    if (fences) __threadfence();
    atomicExch(&guarded->key, 0);
}

// The links that it shortens were there from the start, so no atomicCAS has been near them.
__global__ void join_to_first(int* parent) {
    int v = global_index();
    for (int up = parent[v]; up != v; up = parent[v]) {
        const int above = parent[up];
        parent[v] = above;
        v = up;
    }
    if (v != 0) atomicCAS(&parent[v], v, 0);
}

SCENARIO("sum-beside-key") {
    (cured ? sum_by_key<true> : sum_by_key<false>)<<<2, 32>>>(zeros<Entry>(slots), counting(64), 5);
}

SCENARIO("counter-behind-table") {
    (cured ? count_claims<true> : count_claims<false>)<<<2, 32>>>(zeros(65), 64);
}

SCENARIO("plain-add-on-swapped-word") {
    (cured ? count_claims<true> : count_claims<false>)<<<2, 32>>>(zeros(64), 0);
}

SCENARIO("lock-beside-data-without-fences") {
    (cured ? add_under_lock<false, true> : add_under_lock<false>)<<<8, 1>>>(zeros<Entry>(1));
}

SCENARIO("map-of-distinct-keys") {
    Entry* table = zeros<Entry>(slots);
    insert<<<2, 32>>>(table, counting(64));
    expect_each(table + 1, 64, [](int i) { return Entry{i + 1, i}; });
}

SCENARIO("float-maximum") {
    float* best = zeros<float>(1);
    maximum<<<2, 64>>>(best);
    expect(best, 127.0F);
}

SCENARIO("lock-beside-data") {
    Entry* guarded = zeros<Entry>(1);
    add_under_lock<true><<<8, 2>>>(guarded);
    expect(guarded, Entry{0, 16});
}

SCENARIO("compression-of-given-links") {
    int* parent = generated(128, [](int i) { return i % 64 == 0 ? i : i - 1; });
    join_to_first<<<2, 64>>>(parent);
    expect(parent + 64, 0);
}
