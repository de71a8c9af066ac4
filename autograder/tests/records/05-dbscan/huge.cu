// The points take turns with the sites of a lattice. A site that gets four is a cluster, and one with three
// is noise.
#include "../../../../solutions/05-dbscan/record.cu"
#include "../../records/huge.cuh"

namespace {

constexpr std::size_t sites = huge::count / 4 + 100'000;

struct Place {
    float* points;

    __device__ void operator()(std::size_t j) const {
        points[j] = static_cast<float>(j / huge::dims % sites >> j % huge::dims * 2 & 3);
    }
};

struct Judge {
    const int* labels;
    int* owners;  // The site that has each id, or -1.

    __device__ void operator()(std::size_t i) const {
        const int site = static_cast<int>(i % sites);
        const int label = labels[i];
        bool right = label == labels[site] && (label == dbscan_noise) == (site + 3 * sites >= huge::count);
        if (right && i < sites && label != dbscan_noise) right = atomicExch(&owners[label], site) == -1;
        if (!right) atomicAdd(&huge::mistakes, 1);
    }
};

}  // namespace

int main() {
    auto* points = huge::allocate<float>(std::size_t{huge::count} * huge::dims);
    huge::for_each(std::size_t{huge::count} * huge::dims, Place{points});
    auto* labels = huge::allocate<int>(huge::count);
    return huge::try_out([&] { dbscan(points, huge::count, huge::dims, 0.5f, 4, labels); }, huge::count,
                         Judge{labels, huge::allocate<int>(huge::count)});
}
