// Between the lesson's arrays and the named arguments of a call.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "lesson/call.hpp"
#include "oracle.hpp"

namespace warplab::knn_lesson {

/// The contract's ranges.
constexpr int longest_side = 8192;
constexpr int most_pixels = 1 << 22;
constexpr int most_window_rows = 256;
constexpr int largest_window = 1 << 16;
constexpr double greatest_lambda = 1000;

/// One problem, owning its arrays.
struct Arrays {
    KnnProblem p{};
    std::vector<float> guide;
    std::vector<float> probabilities;
    std::string remark;  ///< What is special about it, or empty.
};

/// The inputs alone. A search gets the probabilities too, so that its judge can tell what a mistake does to
/// the labels.
inline Call call_with_inputs(Arrays arrays) {
    const KnnProblem& p = arrays.p;
    Call call;
    call.description = fmt::format("{} x {} pixels, k = {}, lambda = {:g} and window_rows = {}", p.rows,
                                   p.cols, p.k, p.lambda, p.window_rows);
    if (!arrays.remark.empty()) call.description += " (" + arrays.remark + ")";
    call.add_scalar("rows", p.rows);
    call.add_scalar("cols", p.cols);
    call.add_scalar("classes", p.classes);
    call.add_scalar("k", p.k);
    call.add_scalar("window_rows", p.window_rows);
    call.add_scalar("lambda", p.lambda);
    call.add_input("guide", std::move(arrays.guide));
    call.add_input("probabilities", std::move(arrays.probabilities));
    call.set_columns("guide", p.cols);
    call.set_columns("probabilities", p.classes);
    return call;
}

inline Call search_call(Arrays arrays) {
    const std::size_t slots = static_cast<std::size_t>(pixels_of(arrays.p)) * arrays.p.k;
    Call call = call_with_inputs(std::move(arrays));
    call.add_output<int>("neighbours", slots);
    call.set_columns("neighbours", call.scalar<std::size_t>("k"));
    return call;
}

/// A search, and then a vote on its result.
inline Call filter_call(Arrays arrays) {
    const int pixels = pixels_of(arrays.p);
    Call call = search_call(std::move(arrays));
    call.add_output<int>("labels", pixels);
    call.set_columns("labels", call.scalar<std::size_t>("cols"));
    return call;
}

inline KnnProblem problem_of(const Call& call) {
    return {call.scalar<int>("rows"), call.scalar<int>("cols"),        call.scalar<int>("classes"),
            call.scalar<int>("k"),    call.scalar<int>("window_rows"), call.scalar<float>("lambda")};
}

/// They are an input of a vote alone, and an output of everything else.
inline std::span<const int> neighbours_of(const Call& call) {
    return call.buffer("neighbours").given ? call.input<int>("neighbours") : call.output<int>("neighbours");
}

}  // namespace warplab::knn_lesson
