// Lesson 4's contract: k-means clustering by Lloyd's method.
//
// Example. Four points on a line (dims = 1) lie at 0, 2, 7 and 11, and two centroids at 0 and 3.
//
//     kmeans_assign   gives the labels 0 1 1 1, and the squared distances 0 1 16 64
//     kmeans_update   with those labels, moves the centroids to 0 and 6.67
//     kmeans          from the start, leaves the centroids 1 and 9 and the labels 0 0 1 1, and returns 2
//
// All pointers are device pointers. Coordinate d of point i is points[i * dims + d], and the k centroids are
// stored in the same way. `labels` and `squared_distances` have one element for each point, and as outputs
// they arrive filled with garbage. A label is the number of a centroid, from 0 to k - 1.
//
// Ranges. Points may repeat, and so may centroids. `k` may exceed `n`.
//
//     n                1 to 2^24
//     dims             1 to 16
//     k                1 to 4,096
//     max_iterations   0 to 10,000
//     a coordinate     -1e6 to 1e6
//
// Tolerance. Distances in float pass, if you subtract the coordinates first and then square. Of centroids
// that are equally near, or nearly so, any is right. A cluster's points may be added in any order, but one
// running float must not take more than 65,536 of them: add a larger cluster in parts, or in double.
//
// Precisely: the grader computes each result in double. The unit u = 2^-24 is the largest share by which
// rounding to a float can change a number.
//   - A squared distance may be off by the share e = 2 * (dims + 8) * u. In 8-D that is two parts in a
//     million.
//   - A label is right if its centroid's squared distance is at most 1 + 2 * e times the least.
//   - A coordinate of the mean of m points may be off by (min(m, 2^16) + 8) * u * S. S is the mean of that
//     coordinate's absolute values, plus its absolute value in the old centroid.
//   - Each of these also allows 1e-30, for terms too small for a float.
//
// The whole loop. Labels must be right for the centroids that you return. A point almost midway between two
// centroids can send two right programs along different paths, so the rest depends on the case:
//   - If the errors above cannot change any label in any iteration, the number of updates and the centroids
//     must match the grader's.
//   - Otherwise the inertia is compared: the sum of the points' squared distances from their centroids. It
//     may differ from the grader's by a quarter of what its last iteration gained, plus rounding. The grader
//     tries giving ties to the first centroid and to the last, so either will do. If you stop
//     before `max_iterations`, each centroid must be the mean of its points.
//
// Where the tolerance comes from. You do not need this for the exercises.
//
// Subtracting, squaring and adding cost a distance at most dims + 2 units of u. The rest of e covers a square
// root or a powf on the way. Nothing covers |x|^2 - 2 x.c + |c|^2, whose error has no such bound. A label
// compares two distances, and each may be off by e.
//
// Each addition to a sum costs at most one unit, in any order, and the tolerance has room for 2^16 of them.
// S includes the old centroid in case you sum the points' offsets from it.
#pragma once

constexpr int kmeans_max_dims = 16;  ///< The greatest `dims`.
constexpr int kmeans_max_k = 4096;   ///< The greatest `k`.

/// Exercise 4.1. Gives each point the index of its nearest centroid, and its squared distance from that one.
void kmeans_assign(const float* points, int n, int dims, const float* centroids, int k, int* labels,
                   float* squared_distances);

/// Exercise 4.2. Moves each centroid to the mean of the points that have its label. A centroid with no points
/// stays exactly as it is.
void kmeans_update(const float* points, int n, int dims, const int* labels, int k, float* centroids);

/// Exercises 4.3 and 4.4. Starts from the given centroids, and repeats assign and update until an assignment
/// changes no label or `max_iterations` updates are done. The first assignment counts as a change. Leaves the
/// final centroids and the labels that belong to them, and returns the number of updates.
int kmeans(const float* points, int n, int dims, float* centroids, int k, int max_iterations, int* labels);
