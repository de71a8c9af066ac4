// Points in the shapes that real data takes, for the records' benchmarks and tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lesson/random.hpp"

namespace warplab {

struct CloudShape {
    std::string name;
    std::string remark;  ///< For a call's description.
    std::size_t dims = 1;
    std::function<std::vector<float>(std::size_t count, Random&)> draw;  ///< Row by row.
};

/// Uniform, blobs, one wide column, and log-normal.
std::vector<CloudShape> usual_clouds(std::size_t dims);

/// Normal, a few tight blobs, and blobs among strays.
std::vector<CloudShape> further_clouds(std::size_t dims);

/// Blobs that are only some hundred steps of a float wide.
CloudShape tight_blobs(std::size_t dims, std::size_t count);

/// Draws rows of a dataset, and moves each coordinate by normal noise of 1% of its column's deviation.
CloudShape scaled_up(const std::string& name, std::size_t dims,
                     const std::function<std::vector<float>()>& read);

}  // namespace warplab
