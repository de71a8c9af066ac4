// Between the lesson's arrays and the named arguments of a call.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "lesson/call.hpp"
#include "oracle.hpp"
#include "system/text.hpp"

namespace warplab::kmeans_lesson {

/// The contract's ranges.
constexpr std::size_t most_points = 1 << 24;
constexpr int most_iterations = 10'000;

/// One problem, owning its arrays.
struct Arrays {
    std::vector<float> points;
    std::vector<float> centroids;
    std::size_t dims = 1;
    std::string remark;  ///< What is special about the case, if anything. It ends the description.

    [[nodiscard]] Points view() const { return {points, dims}; }
    [[nodiscard]] std::size_t n() const { return points.size() / dims; }
    [[nodiscard]] std::size_t k() const { return centroids.size() / dims; }
};

/// What the three functions share. It takes the points out of `arrays`.
inline Call begin_call(Arrays& arrays, const std::string& limit = "") {
    Call call;
    call.description = fmt::format("{} and {} in {}-D{}", counted(arrays.n(), "point"),
                                   counted(arrays.k(), "centroid"), arrays.dims, limit);
    if (!arrays.remark.empty()) call.description += " (" + arrays.remark + ")";
    call.add_scalar("n", arrays.n());
    call.add_scalar("dims", arrays.dims);
    call.add_scalar("k", arrays.k());
    call.add_input("points", std::move(arrays.points));
    call.set_columns("points", arrays.dims);
    return call;
}

inline Call assign_call(Arrays arrays) {
    Call call = begin_call(arrays);
    call.add_input("centroids", std::move(arrays.centroids));
    call.set_columns("centroids", arrays.dims);
    call.add_output<int>("labels", call.scalar<std::size_t>("n"));
    call.add_output<float>("squared_distances", call.scalar<std::size_t>("n"));
    return call;
}

inline Call update_call(Arrays arrays, std::vector<int> labels) {
    Call call = begin_call(arrays);
    call.add_input("labels", std::move(labels));
    call.add_updated("centroids", arrays.centroids);
    call.set_columns("centroids", arrays.dims);
    return call;
}

inline Call loop_call(Arrays arrays, int max_iterations) {
    Call call = begin_call(arrays, fmt::format(", max_iterations = {}", max_iterations));
    call.add_scalar("max_iterations", max_iterations);
    call.add_updated("centroids", arrays.centroids);
    call.set_columns("centroids", arrays.dims);
    call.add_output<int>("labels", call.scalar<std::size_t>("n"));
    call.add_output<int>("updates", 1, Place::host);
    return call;
}

inline Points points_of(const Call& call) {
    return {call.input<float>("points"), call.scalar<std::size_t>("dims")};
}

}  // namespace warplab::kmeans_lesson
