// The layouts are those of the PTX manual's "Warp Level Matrix Multiply-Accumulate Instructions". Four lanes,
// a quad, share a row of A and of C, and a column of B.
#include "core/tensor.hpp"

#include <fmt/format.h>
#include <warplab/narrow_float.h>

namespace warplab::emulator {
namespace {

constexpr unsigned quad = 4;

double element_in(std::uint64_t bits, MatrixType type) {
    const auto word = static_cast<std::uint32_t>(bits);
    switch (type) {
        case MatrixType::f16:
            return __warplab::widen(__warplab::f16, word);
        case MatrixType::bf16:
            return std::bit_cast<float>(word << 16U);
        case MatrixType::tf32:
            return std::bit_cast<float>(word & ~0x1FFFU);
        case MatrixType::f32:
            return std::bit_cast<float>(word);
        case MatrixType::f64:
            return std::bit_cast<double>(bits);
        case MatrixType::s8:
            return static_cast<std::int8_t>(word);
        case MatrixType::u8:
            return static_cast<std::uint8_t>(word);
        case MatrixType::s32:
            break;
    }
    return static_cast<std::int32_t>(word);
}

std::uint64_t bits_of_sum(double sum, MatrixType type) {
    if (type == MatrixType::f16) return __warplab::narrow(__warplab::f16, sum);
    if (type == MatrixType::f32) return std::bit_cast<std::uint32_t>(static_cast<float>(sum));
    if (type == MatrixType::f64) return std::bit_cast<std::uint64_t>(sum);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(sum));
}

/// The rows of A, or the columns of B.
struct Factor {
    Factor(const Step& step, std::span<const RegisterId> registers, unsigned lines, MatrixType type) {
        const unsigned width = bits_of(type);
        const unsigned packed = std::max(32 / width, 1U);
        for (unsigned i = 0; i < registers.size(); ++i) {
            const Lanes& lanes = step.frame.read(registers[i]);
            const Garbage unset = step.frame.garbage_in(registers[i]);
            for (unsigned lane = 0; lane < warp_size; ++lane) {
                const unsigned line = i % (lines / 8) * 8 + lane / quad;
                const unsigned first = (i / (lines / 8) * quad + lane % quad) * packed;
                for (unsigned j = 0; j < packed; ++j)
                    values[line][first + j] = element_in(lanes[lane] >> (j * width), type);
                garbage[line].take(unset, lane_bit(lane), step.instruction.id);
            }
        }
    }

    std::array<std::array<double, 32>, 16> values;
    std::array<Garbage, 16> garbage;
};

}  // namespace

void stop_partial_warp(const Step& step, const std::string& what) {
    stop({FindingKind::barrier,
          "Only part of a warp reaches " + what,
          {step.place(first_lane(step.active), "is here")},
          fmt::format("{} of the 32 lanes are here, and each holds a part of the matrices.",
                      std::popcount(step.active)),
          "Give each block a multiple of 32 threads, and let any condition around this line depend on the "
          "warp, not on the thread."});
}

void multiply_matrices(const Step& step) {
    if (step.active != all_lanes) stop_partial_warp(step, "mma.sync");
    const Instruction& instruction = step.instruction;
    const auto shape = std::bit_cast<MatrixShape>(instruction.arithmetic.options);
    const std::span<const RegisterId> sources = instruction.sources;
    const unsigned a_count = MatrixShape::registers(shape.rows * shape.depth, shape.input);
    const Factor a(step, sources.first(a_count), shape.rows, shape.input);
    const Factor b(step, sources.subspan(a_count, a_count * 8 / shape.rows), 8, shape.input);
    const std::span<const RegisterId> addends = sources.last(instruction.destinations.size());

    const unsigned packed = shape.output == MatrixType::f16 ? 2 : 1;
    std::array<Lanes, 4> results{};
    std::array<Garbage, 4> garbage;
    for (unsigned element = 0; element < shape.rows / 4U; ++element) {
        const unsigned i = element / packed;
        const unsigned shift = element % packed * 16;
        garbage[i].take(step.frame.garbage_in(addends[i]), all_lanes, instruction.id);
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            const unsigned row = element / 2 * 8 + lane / quad;
            const unsigned column = lane % quad * 2 + element % 2;
            double sum = element_in(step.frame.read(addends[i])[lane] >> shift, shape.output);
            for (unsigned k = 0; k < shape.depth; ++k) sum += a.values[row][k] * b.values[column][k];
            results[i].set(lane, results[i][lane] | bits_of_sum(sum, shape.output) << shift);
            for (const Garbage& line : {a.garbage[row], b.garbage[column]}) {
                if (line.lanes != 0)
                    garbage[i].take({all_lanes, line.origin}, lane_bit(lane), instruction.id);
            }
        }
    }
    for (std::size_t i = 0; i < addends.size(); ++i) {
        step.frame.registers[instruction.destinations[i]] = results[i];
        garbage[i].origin.computed = true;
        step.frame.assign_garbage(instruction.destinations[i], garbage[i], all_lanes);
    }
}

void deal_rows(const Step& step) {
    if (step.active != all_lanes) stop_partial_warp(step, "ldmatrix");
    const Instruction& instruction = step.instruction;
    const bool transposed = instruction.variant == Variant::transposed;
    std::array<Words, 4> results{};
    std::array<Garbage, 4> garbage;
    for (unsigned matrix = 0; matrix < instruction.destinations.size(); ++matrix) {
        for (unsigned place = 0; place < 64; ++place) {
            const unsigned holder = 8 * matrix + (transposed ? place % 8 : place / 8);
            const unsigned column = transposed ? place / 8 : place % 8;
            const RegisterId word = instruction.sources[column / 2];
            const std::uint32_t bits = step.frame.read(word).low[holder] >> (column % 2 * 16) & 0xFFFFU;
            results[matrix][place / 2] |= bits << (place % 2 * 16);
            if (const Garbage unset = step.frame.garbage_in(word); (unset.lanes & lane_bit(holder)) != 0)
                garbage[matrix].take({all_lanes, unset.origin}, lane_bit(place / 2), instruction.id);
        }
    }
    for (std::size_t i = 0; i < instruction.destinations.size(); ++i) {
        step.frame.registers[instruction.destinations[i]].low = results[i];
        step.frame.assign_garbage(instruction.destinations[i], garbage[i], all_lanes);
    }
}

}  // namespace warplab::emulator
