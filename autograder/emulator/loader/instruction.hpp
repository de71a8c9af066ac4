// Instructions and functions in the form that the scheduler runs.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arithmetic/arithmetic.hpp"
#include "loader/effort.hpp"
#include "memory/address_map.hpp"
#include "memory/region.hpp"

namespace warplab::emulator {

/// From 0 up, a register of the function. Below 0, the program's constant number ~id.
using RegisterId = std::int32_t;
constexpr RegisterId no_register = std::numeric_limits<RegisterId>::min();

/// The most bytes that one lane loads or stores at once.
constexpr std::size_t widest_access = 32;

enum class Op : std::uint8_t {
    arithmetic,
    select,       ///< Arithmetic whose result may not depend on all of its sources:
    conjunction,  ///< selp, and.pred
    disjunction,  ///< and or.pred.
    load,
    store,
    atomic,
    in_space,
    fence,
    sleep,
    clock,
    active_mask,
    matrix_product,  ///< mma. Its options are a MatrixShape.
    deal_rows,       ///< The second half of ldmatrix.
    copy_group,      ///< Commits asynchronous copies, or waits until only so many groups are left.
    rejoin,          ///< Not in the PTX: see loader/rejoins.hpp.
    // The rest can part a warp's lanes or make them wait.
    barrier,
    warp_barrier,
    shuffle,
    vote,
    match,
    branch,
    call,
    leave,
    exit,
    trap,
    unsupported,
};

/// Which one of its Op's family an instruction is.
enum class Variant : std::uint8_t {
    none,
    add,
    add_f16,  ///< On one half or on two.
    add_bf16,
    inc,
    dec,
    min,
    max,
    bit_and,
    bit_or,
    bit_xor,
    exch,
    cas,
    up,
    down,
    bfly,
    idx,
    all,
    any,
    uni,
    ballot,
    popc,
    global,
    shared,
    local,
    constant,
    transposed,
    asynchronous,  ///< The store of a cp.async.
    commit,
    wait,
};

enum class MatrixType : std::uint8_t { f16, bf16, tf32, f32, f64, s8, u8, s32 };

constexpr unsigned bits_of(MatrixType type) {
    return std::array{16U, 16U, 32U, 32U, 64U, 8U, 8U, 32U}[static_cast<std::size_t>(type)];
}

/// A is `rows` by `depth`, and B has 8 columns.
struct MatrixShape {
    std::uint8_t rows;
    std::uint8_t depth;
    MatrixType input;
    MatrixType output;

    /// How many of a lane's registers hold its part of so many elements.
    static constexpr unsigned registers(unsigned elements, MatrixType type) {
        return elements * std::min(bits_of(type), 32U) / 32 / warp_size;
    }
};

enum class AccessKind : std::uint8_t {
    plain,
    flag,       ///< A plain store of a constant.
    signal,     ///< Volatile: meant to be seen by other threads.
    update,     ///< An atomic that accumulates, so that every one of them matters.
    idempotent  ///< An atomic such as CAS or max, before which a thread may look with a plain read.
};

struct Instruction {
    Op op = Op::unsupported;
    Variant variant = Variant::none;
    bool guard_negated = false;
    bool source_negated = false;  ///< A vote's or a barrier's predicate is written !p.
    bool copies = false;          ///< It only moves bits.
    bool picks = false;           ///< Its result is one of its sources, perhaps at another width.
    bool moves = false;           ///< Its destination becomes its one source.
    bool exact_line = true;       ///< The compiler gave it this line; else a neighbour lent it.
    RegisterId guard = no_register;
    /// If it ends a straight run: the PTX instructions in that run, also the moves that were left out.
    std::uint32_t run_length = 0;
    std::vector<RegisterId> sources;
    std::vector<RegisterId> destinations;
    Arithmetic arithmetic;
    Effort effort;  ///< It is worked out only for the cost model.

    RegisterId base = no_register;  ///< An address is base + offset. An indirect call's function is in base.
    std::int64_t offset = 0;
    bool narrow_base = false;  ///< The base has 32 bits.
    bool extends = false;      ///< A load's register has 64 bits, and its type fewer.
    char type = 'b';           ///< b, u, s or f.
    std::uint8_t width = 0;    ///< Bytes in one element.
    AccessKind kind = AccessKind::plain;
    bool fences = false;      ///< It acquires or releases.
    bool is_private = false;  ///< It is known to reach the thread's own variables or parameters.
    bool has_effect = false;  ///< A call or a write that others could see, with a line of its own.
    /// A store of what was found by following links, as when union-find shortens a path.
    bool relinks = false;
    std::uint32_t halt = 0;  ///< From 1 for each barrier of a function, and each call that leads to one.

    std::uint32_t target = 0;  ///< A branch's place in the code; or an index in one of the routine's lists.
    std::uint32_t fallthrough = 0;  ///< Where the lanes that do not take a branch go.
    Location location;
    InstructionId id = 0;

    /// Whether it ends a straight run, since it can part a warp's lanes or make them wait.
    [[nodiscard]] bool ends_run() const { return op >= Op::barrier; }

    template <class Visit>
    void for_each_register(const Visit& visit) {
        for (RegisterId* read : {&guard, &base}) visit(*read, false);
        for (RegisterId& read : sources) visit(read, false);
        for (RegisterId& written : destinations) visit(written, true);
    }
};

/// A local array, or a parameter of a call. Each thread has its own.
struct FrameVariable {
    std::size_t offset = 0;
    std::size_t size = 0;

    static constexpr std::size_t alignment = 16;

    /// It keeps the alignment that the variable has in its frame.
    [[nodiscard]] std::uint64_t address(std::size_t depth, std::size_t index) const {
        return address_map::local_address(depth, index) + offset % alignment;
    }
};

/// A place that threads can reach without passing some barriers.
struct Rejoin {
    std::set<std::uint32_t> halts;  ///< Those barriers: see Instruction::halt.
    bool leads_to_barrier = false;
};

struct CallSite {
    std::string callee;                  ///< Empty if it is called through a pointer.
    std::vector<std::size_t> arguments;  ///< Frame variables of the caller.
    std::vector<std::size_t> results;

    [[nodiscard]] bool ends_the_program() const {
        return callee == "__assertfail" || callee == "__warplab_misuse";
    }
};

/// A register that is set when a function starts: a special register, or a frame variable's address.
struct Preset {
    enum class Kind { thread, block_size, block, grid_size, lane, warp, lane_mask, dynamic_shared, variable };

    RegisterId id = 0;
    Kind kind = Kind::thread;
    std::size_t index =
        0;  ///< The axis, the variable, or bits 0 to 2 for lower lanes, this one and higher ones.
};

/// A constant of the program that each launch sets to a part of one of its kernel's arguments.
struct ArgumentPart {
    RegisterId constant = 0;
    std::size_t parameter = 0;
    std::size_t offset = 0;
    std::size_t width = 0;
    bool is_signed = false;
};

using Roots = std::optional<std::vector<RegisterId>>;

struct Routine {
    std::string name;
    bool is_kernel = false;
    /// In an order in which running the lowest place first brings a warp's lanes together again.
    std::vector<Instruction> code;
    std::size_t register_count = 0;
    std::vector<Preset> presets;
    std::vector<RegisterId> unset_registers;  ///< Those that some path reads before it has set them.

    /// A device function's begin with its parameters and then its results.
    std::vector<FrameVariable> variables;
    std::size_t parameter_count = 0;
    std::size_t frame_size = 0;

    std::vector<Region*> kernel_parameters;
    std::vector<ArgumentPart> argument_parts;
    /// The constants, arguments among them, from which it computes the addresses that it writes to. Empty if
    /// it may write anywhere.
    Roots write_roots;
    Roots read_roots;  ///< Likewise.
    /// It has no atomic, volatile access, fence, clock or printf, through which the order of blocks could
    /// show.
    bool is_reticent = false;
    std::optional<unsigned> max_threads;
    std::vector<CallSite> calls;
    std::vector<Rejoin> rejoins;
    std::vector<std::string> unsupported;
    std::vector<std::size_t> shared_variables;  ///< Those of the program that it or its callees use.
    bool has_fence = false;                     ///< In it or its callees.
    bool polls = false;                         ///< Likewise: an atomic, a volatile read, a fence or a sleep.
    bool branches_on_memory = false;            ///< Likewise.

    /// Whether its threads could wait for one another in a loop.
    [[nodiscard]] bool may_wait() const { return polls && branches_on_memory; }
};

}  // namespace warplab::emulator
