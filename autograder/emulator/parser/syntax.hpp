// A PTX module as it is written, with no meaning attached yet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace warplab::emulator {

enum class Space : std::uint8_t { global, shared, local, constant, parameter };

/// A line of CUDA source. `file` is a key of `Module::files`.
struct Location {
    int file = 0;
    int line = 0;

    auto operator<=>(const Location&) const = default;
};

struct Operand {
    enum class Kind {
        name,     ///< A register, special register (%tid.x), variable, function or label; or the sink `_`.
        integer,  ///< `bits` is its two's complement.
        float32,  ///< 0f3F800000: `bits` is the float's.
        float64,  ///< 0d3FF0000000000000 or 1.0: `bits` is the double's.
        address,  ///< [name+offset], or [offset] with an empty name.
        group,    ///< {a, b}, (a, b) or a|b: see `parts`.
    };

    Kind kind = Kind::name;
    std::string name;
    std::uint64_t bits = 0;
    std::int64_t offset = 0;  ///< Also for name+offset outside brackets.
    bool negated = false;     ///< !name
    std::vector<Operand> parts;
};

inline Operand whole_number(std::uint64_t value) {
    return {.kind = Operand::Kind::integer, .bits = value};
}

struct Statement {
    std::string opcode;                  ///< "ld"
    std::vector<std::string> modifiers;  ///< "global", "v2", "f32". A suffix such as ::cta stays on its word.
    std::vector<Operand> operands;
    std::optional<Operand> guard;  ///< @%p or @!%p
    Location location;             ///< From the last .loc. Its line may be 0.

    [[nodiscard]] bool has(std::string_view modifier) const;

    /// "ld.global.v2.f32"
    [[nodiscard]] std::string mnemonic() const;
};

/// A place in an initial value that holds the address of a variable or function, in eight bytes.
struct Relocation {
    std::size_t offset = 0;
    std::string symbol;
    std::int64_t addend = 0;
};

struct Variable {
    std::string name;
    Space space = Space::global;
    std::size_t size = 0;
    std::size_t alignment = 1;
    bool external = false;              ///< .extern. In shared memory, this is the launch's dynamic array.
    std::vector<std::uint8_t> initial;  ///< Bytes past its end are zero.
    std::vector<Relocation> relocations;
};

/// Names declared in nested { } scopes are renamed, here and in the operands, to be unique in the function.
struct Function {
    std::string name;
    bool is_kernel = false;
    bool is_defined = false;  ///< Whether it has a body. Each function appears once, however often declared.
    std::vector<Variable> parameters;
    std::vector<Variable> results;
    std::vector<Variable> variables;  ///< Its .local, .shared and .param declarations.
    std::map<std::string, int>
        registers;  ///< Widths in bits, 1 for a predicate. %r<3> gives %r0, %r1 and %r2.
    std::vector<Statement> body;
    std::map<std::string, std::size_t> labels;  ///< Positions in `body`, up to its size.
    std::optional<unsigned> max_threads;        ///< From .maxntid.
    unsigned min_blocks = 1;                    ///< From .minnctapersm.
    /// Where the source's variables begin in its .local one, if there is debugging information.
    std::set<std::size_t> local_offsets;
};

struct Module {
    int architecture = 0;  ///< 75 for .target sm_75.
    std::map<int, std::string> files;
    std::vector<Variable> variables;
    std::vector<Function> functions;
};

/// PTX that the parser does not know. The message names the construct.
struct UnknownSyntax : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The text may hold several modules in a row, which are linked. Throws UnknownSyntax.
Module parse_ptx(std::string_view text);

}  // namespace warplab::emulator
