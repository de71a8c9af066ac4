// The work of the emulator's benchmarks, which kernels and plain loops share.
#pragma once

#include <string>
#include <vector>

#ifdef __CUDACC__
#define ON_BOTH __host__ __device__
#else
#define ON_BOTH
#endif

namespace loops {

constexpr std::size_t large_bytes = 400'000'000;
constexpr int box_radius = 2;

inline int side_of(const std::string& job) {
    return job.find("product") != std::string::npos ? 256 : 1024;
}

/// Every sum of these and of their products is exact.
inline std::vector<float> input_for(int side) {
    std::vector<float> values(static_cast<std::size_t>(side) * side);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 7);
    return values;
}

ON_BOTH inline float product_at(const float* a, const float* b, int row, int column, int side) {
    float sum = 0;
    for (int k = 0; k < side; ++k) sum += a[row * side + k] * b[k * side + column];
    return sum;
}

ON_BOTH inline bool is_inside(int row, int column, int side, int radius) {
    return row >= radius && column >= radius && row < side - radius && column < side - radius;
}

ON_BOTH inline float box_at(const float* in, int row, int column, int side, int radius) {
    float sum = 0;
    for (int y = row - radius; y <= row + radius; ++y) {
        for (int x = column - radius; x <= column + radius; ++x) sum += in[y * side + x];
    }
    return sum;
}

ON_BOTH inline float cross_at(const float* in, int row, int column, int side) {
    const int i = row * side + column;
    return 0.25F * (in[i] + in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
}

inline void run_loop(const std::string& job, const float* in, float* out, int side, int radius) {
    const auto fill = [&](int border, const auto& value_at) {
        for (int row = border; row < side - border; ++row) {
            for (int column = border; column < side - border; ++column)
                out[row * side + column] = value_at(row, column);
        }
    };
    if (job == "box-stencil")
        return fill(radius, [&](int row, int column) { return box_at(in, row, column, side, radius); });
    if (job == "five-point-stencil")
        return fill(1, [&](int row, int column) { return cross_at(in, row, column, side); });
    fill(0, [&](int row, int column) { return product_at(in, in, row, column, side); });
}

}  // namespace loops
