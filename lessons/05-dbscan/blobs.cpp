#include "blobs.hpp"

#include <cmath>
#include <memory>
#include <mutex>
#include <numeric>
#include <string_view>

namespace warplab::dbscan_lesson {
namespace {

/// On a lattice, a squared distance is a whole number of squared steps, which a float holds exactly if it is
/// anywhere near eps^2. So eps^2 need only be such a number itself, or lie well between two.
double lattice_step(double eps) {
    for (double step = std::ldexp(1, std::ilogb(eps) - 7);; step *= 2) {
        const double squared = (eps / step) * (eps / step);
        const double gap = std::abs(squared - std::round(squared));
        if (gap == 0 || gap > 64 * 0x1p-24 * squared) return step;
    }
}

/// The cloud behind the disguises. Its seed is fixed, so that a check's own seed replays every call.
class Original {
public:
    explicit Original(const Blobs& shape) : shape_(shape) {}

    const Cloud& cloud() {
        std::call_once(made_, [&] {
            Random random(5);
            cloud_ = scatter(shape_, random);
        });
        return cloud_;
    }

    const Clustering& answer() {
        std::call_once(solved_, [&] { answer_ = oracle(cloud().view()); });
        return answer_;
    }

private:
    Blobs shape_;
    std::once_flag made_;
    std::once_flag solved_;
    Cloud cloud_;
    Clustering answer_;
};

/// The judge's own note of a call. It cannot travel in the call, whose arguments the student's process sees.
struct Disguise {
    std::shared_ptr<Original> original;
    std::vector<int> new_row;
    std::string identity;
};

thread_local Disguise latest_disguise;

std::string identity_of(const Inputs& inputs) {
    const std::string_view bytes(reinterpret_cast<const char*>(inputs.points.data()),
                                 inputs.points.size_bytes());
    return fmt::format("{} {} {} {} {}", inputs.count(), inputs.dims, inputs.eps, inputs.min_points,
                       std::hash<std::string_view>{}(bytes));
}

}  // namespace

Blobs Blobs::times(double factor) const {
    Blobs scaled = *this;
    scaled.points = std::lround(static_cast<double>(points) * factor);
    scaled.blobs = std::lround(static_cast<double>(blobs) * factor);
    scaled.side = side * std::pow(factor, 1 / static_cast<double>(dims));
    return scaled;
}

Cloud scatter(const Blobs& shape, Random& random) {
    const double step = lattice_step(shape.eps);
    const std::vector<float> centres =
        random.floats(shape.blobs * shape.dims, 0, static_cast<float>(shape.side));
    Cloud cloud{std::vector<float>(shape.points * shape.dims), shape.dims, shape.eps, shape.min_points};
#pragma omp parallel for if (shape.points > 10'000)
    for (std::size_t i = 0; i < shape.points; ++i) {
        Random own = random.fork("point", i);
        const bool is_noise = own.uniform(0, 1) < shape.noise;
        const std::size_t blob = own.below(shape.blobs);
        for (std::size_t d = 0; d < shape.dims; ++d) {
            const double x = is_noise ? own.uniform(0, shape.side)
                                      : own.normal(centres[blob * shape.dims + d], shape.deviation);
            cloud.points[i * shape.dims + d] = static_cast<float>(std::round(x / step) * step);
        }
    }
    return cloud;
}

std::vector<int> permutation(std::size_t count, Random& random) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t left = count; left > 1; --left) std::swap(order[left - 1], order[random.below(left)]);
    return order;
}

Case disguised(Output output, const Blobs& shape) {
    return [=, original = std::make_shared<Original>(shape)](Random& random) {
        const Inputs plain = original->cloud().view();
        std::vector<int> new_row = permutation(shape.points, random);
        const std::vector<int> axes = permutation(shape.dims, random);
        const std::vector<float> signs = random.floats(shape.dims, -1, 1);
        Cloud cloud{std::vector<float>(plain.points.size()), shape.dims, shape.eps, shape.min_points};
#pragma omp parallel for if (shape.points > 10'000)
        for (std::size_t i = 0; i < shape.points; ++i) {
            for (std::size_t d = 0; d < shape.dims; ++d) {
                const float x = plain.point(i)[axes[d]];
                cloud.points[new_row[i] * shape.dims + d] = signs[d] < 0 ? -x : x;
            }
        }
        latest_disguise = {original, std::move(new_row), identity_of(cloud.view())};
        return make_call(output, std::move(cloud));
    };
}

Workload workload(Output output, const Blobs& shape, double parts) {
    if (parts == 1) return {disguised(output, shape)};
    return {disguised(output, shape), disguised(output, shape.times(1 / parts)), parts};
}

Clustering answer_for(const Inputs& inputs) {
    const Disguise& disguise = latest_disguise;
    if (disguise.identity != identity_of(inputs)) return oracle(inputs);
    const Clustering& known = disguise.original->answer();
    Clustering answer = known;
    for (std::size_t i = 0; i < inputs.count(); ++i)
        answer.cluster_of[disguise.new_row[i]] = known.cluster_of[i];
    for (Border& border : answer.borders) border.point = disguise.new_row[border.point];
    return answer;
}

}  // namespace warplab::dbscan_lesson
