// Holds one pixel's list of neighbours against the oracle.
#pragma once

#include "oracle.hpp"

namespace warplab::knn_lesson {

/// A search and its answer.
struct Search {
    KnnProblem p;
    Formula formula;
    std::span<const float> guide;
    std::span<const float> probabilities;
    std::span<const int> neighbours;
    int row_length = p.cols;  ///< What turns an index into a row and a column. A diagnosis may try another.

    [[nodiscard]] std::span<const int> list(int pixel) const { return row_of(neighbours, pixel, p.k); }
    [[nodiscard]] bool is_pixel(int index) const { return index >= 0 && index < pixels_of(p); }
    [[nodiscard]] double distance(int a, int b) const { return squared_distance(feature(a), feature(b)); }
    [[nodiscard]] Feature feature(int pixel) const {
        return feature_of({.cols = row_length, .lambda = p.lambda}, guide, pixel);
    }
};

/// One pixel's list beside the oracle.
struct Review {
    int pixel = 0;
    double kth = 0;
    int wrong = 0;
    int intruder = 0;  ///< A wrong entry, if there is one.
    int missed = 0;    ///< The nearest candidate that should replace it.
    bool label_changed = false;
};

Review review(const Search& search, int pixel);

/// Whether the intruder stands in the list more than once.
bool is_repeated(const Search& search, const Review& fault);

}  // namespace warplab::knn_lesson
