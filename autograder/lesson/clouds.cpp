#include "lesson/clouds.hpp"

#include <cmath>

namespace warplab {
namespace {

/// `coordinate` gets a generator, the column, and a number that was drawn for the whole row.
template <class Coordinate>
std::vector<float> draw_rows(std::size_t count, std::size_t dims, const Random& random,
                             const Coordinate& coordinate) {
    std::vector<float> points(count * dims);
#pragma omp parallel for if (count > 100'000)
    for (std::size_t i = 0; i < count; ++i) {
        Random own = random.fork("", i);
        const std::size_t pick = own.next();
        for (std::size_t d = 0; d < dims; ++d)
            points[i * dims + d] = static_cast<float>(coordinate(own, d, pick));
    }
    return points;
}

CloudShape independent(const char* name, const char* remark, std::size_t dims,
                       double (*coordinate)(Random&, std::size_t)) {
    return {name, remark, dims, [=](std::size_t count, Random& random) {
                return draw_rows(count, dims, Random(random.next()),
                                 [=](Random& own, std::size_t d, std::size_t) { return coordinate(own, d); });
            }};
}

/// With `strays`, one point in a hundred is uniform, and the last lies far outside.
CloudShape blobs(const char* name, const std::string& remark, std::size_t dims, std::size_t blob_count,
                 double deviation, bool strays = false) {
    return {name, remark, dims, [=](std::size_t count, Random& random) {
                const std::vector<float> centres = random.floats(blob_count * dims, 0, 1);
                std::vector<float> points =
                    draw_rows(count, dims, random, [&](Random& own, std::size_t d, std::size_t pick) {
                        if (strays && pick / blob_count % 100 == 0) return own.uniform(0, 1);
                        return own.normal(centres[pick % blob_count * dims + d], deviation);
                    });
                if (strays) points.back() = 1e6F;
                return points;
            }};
}

}  // namespace

std::vector<CloudShape> usual_clouds(std::size_t dims) {
    return {
        independent("uniform", "uniform", dims, [](Random& own, std::size_t) { return own.uniform(0, 1); }),
        blobs("blobs", "256 blobs of deviation 0.005", dims, 256, 0.005),
        independent("wide-column", "one column 1,000 times wider", dims,
                    [](Random& own, std::size_t d) { return own.uniform(0, d == 0 ? 1000 : 1); }),
        independent("log-normal", "log-normal of deviation 2", dims,
                    [](Random& own, std::size_t) { return std::min(std::exp(own.normal(0, 2)), 1e6); })};
}

std::vector<CloudShape> further_clouds(std::size_t dims) {
    return {independent("normal", "normal", dims, [](Random& own, std::size_t) { return own.normal(0, 1); }),
            blobs("few-blobs", "3 blobs of deviation 0.005", dims, 3, 0.005),
            blobs("strays", "256 blobs, 1% noise and one point at 1e6", dims, 256, 0.005, true)};
}

CloudShape tight_blobs(std::size_t dims, std::size_t count) {
    return blobs("tight-blobs", std::to_string(count) + " blobs of deviation 1e-5", dims, count, 1e-5);
}

CloudShape scaled_up(const std::string& name, std::size_t dims,
                     const std::function<std::vector<float>()>& read) {
    return {name + "-scaled", name + " scaled up", dims, [=](std::size_t count, Random& random) {
                const std::vector<float> rows = read();
                const std::size_t row_count = rows.size() / dims;
                std::vector<double> means(dims);
                std::vector<double> variances(dims);
                for (std::size_t i = 0; i < rows.size(); ++i)
                    means[i % dims] += rows[i] / static_cast<double>(row_count);
                for (std::size_t i = 0; i < rows.size(); ++i)
                    variances[i % dims] +=
                        std::pow(rows[i] - means[i % dims], 2) / static_cast<double>(row_count);
                return draw_rows(
                    count, dims, Random(random.next()), [&](Random& own, std::size_t d, std::size_t pick) {
                        return own.normal(rows[pick % row_count * dims + d], 0.01 * std::sqrt(variances[d]));
                    });
            }};
}

}  // namespace warplab
