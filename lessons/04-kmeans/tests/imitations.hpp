// Float32 imitations of GPU code, with switches for right and wrong ways to write it.
#pragma once

#include <algorithm>
#include <cmath>

#include "../calls.hpp"

namespace warplab::kmeans_lesson {

enum class Fault {
    none,
    expanded_distance,
    large_start,
    no_last_centroid,
    no_tile_edge,
    root_stored,
    empty_to_zero,
    not_divided,
    old_centroid_in_sum,
    no_last_point,
    empty_to_start,
    stale_labels,
    labels_start_at_zero,
    counts_assignments,
    never_stops_early,
    flag_from_first_block,
    skips_an_update,
    extra_update,
    last_distance_stored,
    sums_not_cleared,
    scaled_means,
};

struct Imitation {
    Fault fault = Fault::none;
    bool backwards = false;  ///< Ties go to the last centroid, and sums start at the last point.
    bool offsets = false;    ///< The sums are of offsets from the old centroid.
    mutable std::vector<float> sums;
    mutable std::vector<float> counts;

    [[nodiscard]] float squared_distance(std::span<const float> x, const float* c) const {
        float direct = 0;
        float expanded = 0;
        for (std::size_t d = 0; d < x.size(); ++d) {
            direct += (x[d] - c[d]) * (x[d] - c[d]);
            expanded += x[d] * x[d] - 2 * x[d] * c[d] + c[d] * c[d];
        }
        return fault == Fault::expanded_distance ? expanded : direct;
    }

    [[nodiscard]] std::pair<int, float> search(std::span<const float> x,
                                               std::span<const float> centroids) const {
        const auto k = static_cast<int>(centroids.size() / x.size());
        std::pair<int, float> best{0, fault == Fault::large_start ? 1e9F : INFINITY};
        for (int c = 0; c < k; ++c) {
            if (fault == Fault::no_last_centroid && c > 0 && c == k - 1) continue;
            if (fault == Fault::no_tile_edge && c == 255) continue;
            const float squared = squared_distance(x, &centroids[c * x.size()]);
            if (squared < best.second || (backwards && squared == best.second)) best = {c, squared};
        }
        return best;
    }

    /// One running sum for each coordinate. An empty cluster gets its row of `fallback`.
    void move(Points points, std::span<const int> labels, std::span<const float> fallback,
              std::span<float> centroids) const {
        const std::size_t dims = points.dims;
        if (fault != Fault::sums_not_cleared) sums = counts = {};
        sums.resize(centroids.size());
        counts.resize(centroids.size() / dims);
        if (fault == Fault::old_centroid_in_sum) sums.assign(centroids.begin(), centroids.end());
        const std::size_t n = labels.size() - (fault == Fault::no_last_point && labels.size() > 100 ? 1 : 0);
        for (std::size_t step = 0; step < n; ++step) {
            const std::size_t i = backwards ? n - 1 - step : step;
            const std::size_t row = labels[i] * dims;
            ++counts[labels[i]];
            for (std::size_t d = 0; d < dims; ++d)
                sums[row + d] += points[i][d] - (offsets ? centroids[row + d] : 0);
        }
        for (std::size_t j = 0; j < sums.size(); ++j) {
            const float count = counts[j / dims];
            if (count == 0) {
                centroids[j] = fault == Fault::empty_to_zero ? 0 : fallback[j];
            } else {
                centroids[j] =
                    sums[j] * (fault == Fault::not_divided ? 1 : 1 / count) + (offsets ? centroids[j] : 0);
                if (fault == Fault::scaled_means) centroids[j] *= 1.25F;
            }
        }
    }

    void assign(Call& call) const {
        const Points points = points_of(call);
        const std::span<int> labels = call.output<int>("labels");
        const std::span<float> distances = call.output<float>("squared_distances");
        for (std::size_t i = 0; i < points.size(); ++i) {
            std::tie(labels[i], distances[i]) = search(points[i], call.input<float>("centroids"));
            if (fault == Fault::root_stored) distances[i] = std::sqrt(distances[i]);
            if (fault == Fault::last_distance_stored)
                distances[i] =
                    squared_distance(points[i], call.input<float>("centroids").last(points.dims).data());
        }
    }

    void update(Call& call) const {
        move(points_of(call), call.input<int>("labels"), call.input<float>("centroids"),
             call.output<float>("centroids"));
    }

    void loop(Call& call) const {
        const Points points = points_of(call);
        const std::span<float> centroids = call.output<float>("centroids");
        const std::span<int> labels = call.output<int>("labels");
        const int limit = call.scalar<int>("max_iterations");
        const auto relabel = [&] {
            bool changed = fault == Fault::never_stops_early;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const int label = search(points[i], centroids).first;
                changed |= label != labels[i] && (fault != Fault::flag_from_first_block || i < 256);
                labels[i] = label;
            }
            return changed;
        };
        const auto move_all = [&] {
            move(points, labels, fault == Fault::empty_to_start ? call.input<float>("centroids") : centroids,
                 centroids);
        };

        std::fill(labels.begin(), labels.end(), fault == Fault::labels_start_at_zero ? 0 : -1);
        int updates = 0;
        for (bool changed = relabel(); changed && updates < limit;) {
            const bool last = ++updates == limit;
            if (!last || fault != Fault::skips_an_update) move_all();
            if (!last || fault != Fault::stale_labels) changed = relabel();
        }
        if (fault == Fault::extra_update && updates > 0) {
            move_all();
            relabel();
        }
        call.output<int>("updates")[0] = updates + (fault == Fault::counts_assignments ? 1 : 0);
    }

    void answer(Call& call) const {
        if (call.scalars.contains("max_iterations")) return loop(call);
        call.buffer("labels").given ? update(call) : assign(call);
    }
};

}  // namespace warplab::kmeans_lesson
