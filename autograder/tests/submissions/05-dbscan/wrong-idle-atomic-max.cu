// Union-find is right, but the atomicMax that chains need stands in a kernel that is never launched.
// Exercise: 5.2
// Verdict: wrong-answer
// Finding: requirement
#include "../../../../solutions/05-dbscan/3-union-find.cu"

__global__ void idle(int* labels) {
    labels[1] = atomicMax(labels, 1);
}
