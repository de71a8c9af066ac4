// The index of lesson 5's record: a tree of boxes in which every node has 32 children.
// A warp searches it for one point at a time, with a child in each lane, so no lane waits for another's path.
#pragma once

#include <cmath>

#include "cuda_check.hpp"
#include "workspace.hpp"

namespace record {

constexpr int warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;
constexpr int block_size = 128;
constexpr int max_level = 5;

inline int divide_up(int items, int each) {
    return (items + each - 1) / each;
}

__device__ inline int thread_index() {
    return static_cast<int>(blockIdx.x * block_size + threadIdx.x);
}

__device__ inline int lane() {
    return static_cast<int>(threadIdx.x % warp_size);
}

__device__ inline int lowest_bit(unsigned bits) {
    return __ffs(static_cast<int>(bits)) - 1;
}

// Dims is 2, 4, 8 or 16, and spare coordinates are 0.
template <int Dims>
struct Point {
    float x[Dims];
};

// An array of points. Each 32 are stored in pieces of up to four coordinates, so that a warp's loads
// coalesce.
template <int Dims>
struct Points {
    static constexpr int width = Dims == 2 ? 2 : 4;
    struct alignas(4 * width) Piece {
        float x[width];
    };
    struct Bundle {
        Piece pieces[Dims / width][warp_size];
    };
    Bundle* bundles;

    __device__ Point<Dims> get(int bundle, int place) const {
        Point<Dims> point;
#pragma unroll
        for (int d = 0; d < Dims; d += width) {
            const Piece piece = bundles[bundle].pieces[d / width][place];
            for (int i = 0; i < width; ++i) point.x[d + i] = piece.x[i];
        }
        return point;
    }

    __device__ void set(int bundle, int place, const Point<Dims>& point) const {
#pragma unroll
        for (int d = 0; d < Dims; d += width) {
            Piece piece;
            for (int i = 0; i < width; ++i) piece.x[i] = point.x[d + i];
            bundles[bundle].pieces[d / width][place] = piece;
        }
    }
};

template <int Dims>
struct Box {
    Point<Dims> low;
    Point<Dims> high;
};

// Level 0 holds the points and level 1 the leaves. Node i of a level is the parent of bundle i below it.
// Spare points lie at infinity, and spare boxes are empty.
template <int Dims>
struct Tree {
    int n;
    float eps_squared;
    int top;  // The level that has only one bundle of nodes.
    // Each level's first bundle of nodes. The entry after the top's is their count.
    int first[max_level + 2];
    Points<Dims> points;
    Points<Dims> lows;
    Points<Dims> highs;

    __host__ __device__ int leaves() const { return (n + warp_size - 1) / warp_size; }

    __device__ Box<Dims> box(int bundle, int place) const {
        return {lows.get(bundle, place), highs.get(bundle, place)};
    }
};

// Each of these rounds as the first does, so a box is never further away than a point in it.
template <int Dims>
__device__ float squared_distance(const Point<Dims>& a, const Point<Dims>& b) {
    float squared = 0;
    for (int d = 0; d < Dims; ++d) squared = fmaf(a.x[d] - b.x[d], a.x[d] - b.x[d], squared);
    return squared;
}

template <int Dims>
__device__ float squared_distance(const Point<Dims>& point, const Box<Dims>& box) {
    Point<Dims> nearest;
    for (int d = 0; d < Dims; ++d) nearest.x[d] = fmaxf(box.low.x[d], fminf(point.x[d], box.high.x[d]));
    return squared_distance(point, nearest);
}

template <int Dims>
__device__ float squared_distance(const Box<Dims>& a, const Box<Dims>& b) {
    Point<Dims> nearest;  // The point of a that is nearest to b.
    for (int d = 0; d < Dims; ++d) nearest.x[d] = fmaxf(a.low.x[d], fminf(b.low.x[d], a.high.x[d]));
    return squared_distance(nearest, b);
}

// By the whole warp. Calls visit(leaf) for each leaf within eps of `shape`, from the warp's own leaf
// outwards, until that returns false. It enters only the nodes for which wanted(node) holds.
template <int Level = max_level, int Dims, class Shape, class Wanted, class Visit>
__device__ bool search(const Tree<Dims>& tree, const Shape& shape, Wanted wanted, Visit visit,
                       int bundle = 0) {
    if constexpr (Level == 0) {
        return visit(bundle);
    } else {
        const int home = (thread_index() >> 5 * Level) % warp_size;
        unsigned near = 1;
        if (Level <= tree.top) {
            const int nodes = tree.first[Level] + bundle;
            const int place = lane() ^ home;
            near = __ballot_sync(all_lanes,
                                 wanted(nodes * warp_size + place) &&
                                     squared_distance(shape, tree.box(nodes, place)) <= tree.eps_squared);
        }
#pragma unroll 1
        for (; near != 0; near &= near - 1) {
            if (!search<Level - 1>(tree, shape, wanted, visit,
                                   bundle * warp_size + (lowest_bit(near) ^ home)))
                return false;
        }
        return true;
    }
}

// By the whole warp: stores the box around its lanes' boxes as its node of `level`.
template <int Dims>
__device__ void store_union(const Tree<Dims>& tree, int level, Box<Dims> box) {
#pragma unroll
    for (int d = 0; d < Dims; ++d) {
        for (int offset = warp_size / 2; offset > 0; offset /= 2) {
            box.low.x[d] = fminf(box.low.x[d], __shfl_xor_sync(all_lanes, box.low.x[d], offset));
            box.high.x[d] = fmaxf(box.high.x[d], __shfl_xor_sync(all_lanes, box.high.x[d], offset));
        }
    }
    if (lane() != 0) return;
    const int node = thread_index() / warp_size;
    tree.lows.set(tree.first[level] + node / warp_size, node % warp_size, box.low);
    tree.highs.set(tree.first[level] + node / warp_size, node % warp_size, box.high);
}

template <int Dims>
__device__ Box<Dims> empty_box() {
    Box<Dims> box;
    for (int d = 0; d < Dims; ++d) {
        box.low.x[d] = INFINITY;
        box.high.x[d] = -INFINITY;
    }
    return box;
}

template <int Dims>
__global__ void leaf_kernel(Tree<Dims> tree, const float* points, int dims, const int* order) {
    const int i = thread_index();
    Box<Dims> box = empty_box<Dims>();
    if (i < tree.n) {
        const float* row = points + std::size_t(order[i]) * dims;
#pragma unroll
        for (int d = 0; d < Dims; ++d) box.low.x[d] = box.high.x[d] = d < dims ? row[d] : 0;
    }
    if (i / warp_size < tree.leaves()) tree.points.set(i / warp_size, lane(), box.low);
    store_union(tree, 1, box);
}

template <int Dims>
__global__ void level_kernel(Tree<Dims> tree, int level) {
    const int below = tree.first[level - 1] + thread_index() / warp_size;
    store_union(tree, level, below < tree.first[level] ? tree.box(below, lane()) : empty_box<Dims>());
}

template <int Dims>
Tree<Dims> build_tree(const float* points, int n, int dims, float eps, const int* order) {
    static Workspace<typename Points<Dims>::Bundle> workspaces[3];
    Tree<Dims> tree{n, eps * eps};
    for (int nodes = tree.leaves(); tree.top == 0 || nodes > 1; nodes = divide_up(nodes, warp_size)) {
        ++tree.top;
        tree.first[tree.top + 1] = tree.first[tree.top] + divide_up(nodes, warp_size);
    }
    tree.points = {workspaces[0].get(tree.leaves())};
    tree.lows = {workspaces[1].get(tree.first[tree.top + 1])};
    tree.highs = {workspaces[2].get(tree.first[tree.top + 1])};

    const auto blocks = [&](int level) {  // A warp for each node, spare ones included.
        return (tree.first[level + 1] - tree.first[level]) * (warp_size * warp_size / block_size);
    };
    leaf_kernel<<<blocks(1), block_size>>>(tree, points, dims, order);
    for (int level = 2; level <= tree.top; ++level) level_kernel<<<blocks(level), block_size>>>(tree, level);
    return tree;
}

}  // namespace record
