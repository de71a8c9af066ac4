// Lesson 5's record: most points never search the tree.
// In the sorted order, a point first meets the 96 beside it. That proves most core points to be core, and
// joins them into fragments of clusters. Two fragments that touch need only one of them to notice, so that is
// left to the smaller. The points of a cluster's main fragment then have nothing to look for.
#include "cuda_check.hpp"
#include "dbscan.hpp"
#include "record-order.cuh"
#include "record-tree.cuh"
#include "workspace.hpp"

namespace union_find {
#include "3-union-find.cu"
}

namespace record {
namespace {

using union_find::find;
using union_find::unite;

constexpr int none = -1;
constexpr int remembered = 4;

// The neighbours that a point has met.
struct alignas(16) Contacts {
    unsigned beside[3];  // A bit for each in the previous leaf, its own, and the next.
    int further;         // How many the search found. The first few are remembered.
};

// A fragment's rank is its rough size and then its root. Points that are not core have rank 0.
using Rank = unsigned;
constexpr int root_bits = 28;

__device__ int root_of(Rank rank) {
    return static_cast<int>(rank % (1U << root_bits));
}

struct State {
    Contacts* contacts;
    int* further;     // `remembered` places for each point.
    unsigned* cores;  // A bit for each point.
    int* parent;
    Rank* ranks;
    int* sizes;        // Of the fragments, by root.
    Rank* node_ranks;  // The highest below each node.

    __device__ bool is_core(int i) const { return (cores[i / warp_size] >> i % warp_size & 1U) != 0; }
};

// Calls ask(asker, point) for each lane that has a question, so that the whole warp can answer it.
template <int Dims, class Ask>
__device__ void take_turns(const Tree<Dims>& tree, bool has_question, Ask ask) {
    for (unsigned askers = __ballot_sync(all_lanes, has_question); askers != 0; askers &= askers - 1)
        ask(lowest_bit(askers), tree.points.get(thread_index() / warp_size, lowest_bit(askers)));
}

template <int Dims>
__device__ bool reaches(const Tree<Dims>& tree, const Point<Dims>& point, int leaf, int place) {
    return squared_distance(point, tree.points.get(leaf, place)) <= tree.eps_squared;
}

// By the whole warp, whose lanes give the lanes that they touch. Returns a lane that is connected with this
// one and no later. It is usually the first of all such.
__device__ int first_connected(unsigned connected) {
    for (int round = 0; round < 3; ++round) {
        connected |= __shfl_sync(all_lanes, connected, lowest_bit(connected)) |
                     __shfl_sync(all_lanes, connected, 31 - __clz(connected));
    }
    return lowest_bit(connected);
}

template <int Dims>
__global__ void core_kernel(Tree<Dims> tree, State state, int min_points) {
    const int i = thread_index();
    const int own = i / warp_size;
    if (own >= tree.leaves()) return;
    const Point<Dims> mine = tree.points.get(own, lane());
    Contacts contacts{};
    int missing = min_points;
#pragma unroll
    for (int side = 0; side < 3; ++side) {
        const int leaf = own + side - 1;
        if (leaf < 0 || leaf >= tree.leaves()) continue;
#pragma unroll
        for (int place = 0; place < warp_size; ++place) {
            if (reaches(tree, mine, leaf, place)) contacts.beside[side] |= 1U << place;
        }
        missing -= __popc(contacts.beside[side]);
    }

    take_turns(tree, i < tree.n && missing > 0, [&](int asker, const Point<Dims>& point) {
        const int wanted = __shfl_sync(all_lanes, missing, asker);
        int* places = state.further + std::size_t(own * warp_size + asker) * remembered;
        int found = 0;
        search(
            tree, point, [](int) { return true; },
            [&](int leaf) {
                if (abs(leaf - own) <= 1) return true;
                const bool hit = reaches(tree, point, leaf, lane());
                const unsigned hits = __ballot_sync(all_lanes, hit);
                if (hits == 0) return true;
                const int place = found + __popc(hits & ((1U << lane()) - 1));
                if (hit && place < remembered) places[place] = leaf * warp_size + lane();
                found += __popc(hits);
                return found < wanted;
            });
        if (lane() == asker) contacts.further = found;
    });

    const unsigned cores = __ballot_sync(all_lanes, contacts.further >= missing);
    if (lane() == 0) state.cores[own] = cores;
    state.contacts[i] = contacts;
    state.parent[i] =
        own * warp_size + first_connected(cores >> lane() & 1U ? contacts.beside[1] & cores : 1U << lane());
}

// One of the core points that point i has met in the leaf on that side, or `none`.
__device__ int core_beside(const State& state, int i, int side) {
    const int leaf = i / warp_size + side - 1;
    const unsigned met = state.contacts[i].beside[side];
    const unsigned cores = met != 0 ? met & state.cores[leaf] : 0;
    return cores != 0 ? leaf * warp_size + lowest_bit(cores) : none;
}

// The point that it remembers in that place if it is core, or `none`.
__device__ int core_further(const State& state, int i, int place) {
    if (place >= state.contacts[i].further) return none;
    const int other = state.further[std::size_t(i) * remembered + place];
    return state.is_core(other) ? other : none;
}

// Joins core points to some of those that they have met.
__global__ void fragment_kernel(State state, int n) {
    const int i = thread_index();
    const bool is_core = i < n && state.is_core(i);
    const volatile int* parent = state.parent;
    for (int side = 0; side < 3; ++side) {
        // Most lanes would join the same two trees, so only the first of them does.
        const int other = is_core ? core_beside(state, i, side) : none;
        const int a = other != none ? parent[i] : 0;
        const int b = other != none ? parent[other] : 0;
        const unsigned same = __match_any_sync(all_lanes, Key(a) << 32 | b);
        if (a != b && lane() == lowest_bit(same)) unite(state.parent, a, b);
    }
    for (int place = 0; is_core && place < remembered; ++place) {
        if (const int other = core_further(state, i, place); other != none) unite(state.parent, i, other);
    }
}

// Leaves each core point's root in `ranks`.
__global__ void size_kernel(State state, int n) {
    const int i = thread_index();
    const int root = i < n && state.is_core(i) ? find(state.parent, i) : none;
    const unsigned same = __match_any_sync(all_lanes, root);
    if (root == none) return;
    state.ranks[i] = root;
    if (lane() == lowest_bit(same)) atomicAdd(&state.sizes[root], __popc(same));
}

__device__ Rank warp_max(Rank rank) {
    for (int offset = warp_size / 2; offset > 0; offset /= 2)
        rank = max(rank, __shfl_xor_sync(all_lanes, rank, offset));
    return rank;
}

template <int Dims>
__global__ void rank_kernel(Tree<Dims> tree, State state) {
    const int i = thread_index();
    if (i / warp_size >= tree.leaves()) return;
    Rank rank = 0;
    if (state.is_core(i)) {
        const Rank root = state.ranks[i];
        const Rank size_class = min(32 - __clz(state.sizes[root]), 15);
        rank = size_class << root_bits | root;
    }
    state.ranks[i] = rank;
    rank = warp_max(rank);
    if (lane() != 0) return;
#pragma unroll
    for (int level = 1; level <= max_level; ++level) {
        // Whoever has stored a rank as high takes it further up.
        if (level > tree.top ||
            atomicMax(&state.node_ranks[tree.first[level] * warp_size + (i >> 5 * level)], rank) >= rank)
            break;
    }
}

// Joins core points to all their neighbours of higher rank. A scout is the first such point of its leaf.
template <int Dims>
__global__ void join_kernel(Tree<Dims> tree, State state, bool only_scouts) {
    const int own = thread_index() / warp_size;
    if (own >= tree.leaves() || state.cores[own] == 0) return;
    const Rank mine = state.ranks[thread_index()];
    const Rank best = warp_max(mine);

    // One search tells whether the leaf's highest points can stay at home.
    const auto above = [&](Rank rank) {
        return [&state, rank](int node) { return state.node_ranks[node] > rank; };
    };
    const bool unrivalled =
        search(tree, tree.box(own / warp_size, own % warp_size), above(best), [](int) { return false; });
    bool asks = mine != 0 && (mine < best || !unrivalled);
    if (only_scouts) {
        const unsigned leaders = __ballot_sync(all_lanes, asks && mine == best);
        asks = lane() == lowest_bit(leaders);
    }

    take_turns(tree, asks, [&](int asker, const Point<Dims>& point) {
        const Rank rank = __shfl_sync(all_lanes, mine, asker);
        Rank joined = 0;  // The fragment that this lane joined last.
        search(tree, point, above(rank), [&](int leaf) {
            const Rank theirs = state.ranks[leaf * warp_size + lane()];
            const bool hit = theirs > rank && theirs != joined && reaches(tree, point, leaf, lane());
            const unsigned hits = __ballot_sync(all_lanes, hit);
            if (hits == 0) return true;
            joined = __shfl_sync(all_lanes, theirs, lowest_bit(hits));
            if (hit && (theirs != joined || lane() == lowest_bit(hits)))
                unite(state.parent, root_of(rank), root_of(theirs));
            return true;
        });
    });
}

// A point takes the cluster of its anchor: itself if core, else a core neighbour.
template <int Dims>
__global__ void label_kernel(Tree<Dims> tree, State state, const int* order, int* labels) {
    const int i = thread_index();
    if (i / warp_size >= tree.leaves()) return;
    int anchor = state.is_core(i) ? i : none;
    for (int side = 0; side < 3 && anchor == none; ++side) anchor = core_beside(state, i, side);
    for (int place = 0; place < remembered && anchor == none; ++place) anchor = core_further(state, i, place);

    take_turns(tree, anchor == none && state.contacts[i].further > remembered,
               [&](int asker, const Point<Dims>& point) {
                   search(
                       tree, point, [&](int node) { return state.node_ranks[node] != 0; },
                       [&](int leaf) {
                           const unsigned hits =
                               __ballot_sync(all_lanes, reaches(tree, point, leaf, lane())) &
                               state.cores[leaf];
                           if (hits != 0 && lane() == asker) anchor = leaf * warp_size + lowest_bit(hits);
                           return hits == 0;
                       });
               });
    if (i < tree.n) labels[order[i]] = anchor == none ? dbscan_noise : find(state.parent, anchor);
}

template <int Dims>
void cluster(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    static Workspace<Contacts> contacts;
    static Workspace<int> further;
    static Workspace<unsigned> cores;
    static Workspace<int> parent;
    static Workspace<Rank> ranks;
    static Workspace<int> sizes;
    static Workspace<Rank> node_ranks;
    const int* order = sort_points<Dims>(points, n, dims, eps);
    const Tree<Dims> tree = build_tree<Dims>(points, n, dims, eps, order);
    const std::size_t places = tree.leaves() * warp_size;
    const int nodes = tree.first[tree.top + 1] * warp_size;
    const State state{contacts.get(places),     further.get(places * remembered),
                      cores.get(tree.leaves()), parent.get(places),
                      ranks.get(places),        sizes.get(n),
                      node_ranks.get(nodes)};

    const int blocks = divide_up(n, block_size);
    core_kernel<<<blocks, block_size>>>(tree, state, min_points);
    fragment_kernel<<<blocks, block_size>>>(state, n);
    // Scouts cost little, and merge most fragments. The second round misses nothing.
    for (const bool only_scouts : {true, false}) {
        CUDA_CHECK(cudaMemsetAsync(state.sizes, 0, sizeof(int) * n));
        CUDA_CHECK(cudaMemsetAsync(state.node_ranks, 0, sizeof(Rank) * nodes));
        size_kernel<<<blocks, block_size>>>(state, n);
        rank_kernel<<<blocks, block_size>>>(tree, state);
        join_kernel<<<blocks, block_size>>>(tree, state, only_scouts);
    }
    label_kernel<<<blocks, block_size>>>(tree, state, order, labels);
    CUDA_CHECK(cudaGetLastError());
}

}  // namespace
}  // namespace record

void dbscan(const float* points, int n, int dims, float eps, int min_points, int* labels) {
    using record::cluster;
    const auto run = dims <= 2 ? cluster<2> : dims <= 4 ? cluster<4> : dims <= 8 ? cluster<8> : cluster<16>;
    run(points, n, dims, eps, min_points, labels);
}
