// What the names in one function mean.
#pragma once

#include <map>
#include <string>

#include "loader/program.hpp"

namespace warplab::emulator {

/// A statement that the emulator cannot run. The decoder leaves an instruction that says so if it is reached.
struct Undecodable {
    std::string what;
};

/// Adds registers, presets and variables to the routine as its statements ask for them.
class Scope {
public:
    Scope(const Function& function, Program& program, Memory& memory, Routine& routine);

    /// A register or constant that holds the operand. `single` says that a decimal number means a float.
    RegisterId source(const Operand& operand, bool single = false);
    RegisterId destination(const Operand& operand);

    /// A new register, for a statement that is decoded as several.
    Operand temporary(int width);

    /// 0 if the name is not a register.
    [[nodiscard]] int width_of(const std::string& name) const;

    [[nodiscard]] std::size_t frame_variable(const std::string& name) const;

    /// The name of the local array whose address the statement takes, if it does.
    [[nodiscard]] std::optional<Operand> local_array(const Statement& statement) const;

    /// Whether the operand is a number other than zero, or a register that only ever holds one.
    [[nodiscard]] bool is_nonzero_constant(const Operand& operand) const;

    /// The constant that holds these bytes of a kernel's argument. Empty if they are none.
    std::optional<RegisterId> argument_part(const std::string& name, std::int64_t offset, std::size_t width,
                                            bool is_signed);

    RegisterId constant(std::uint64_t value) { return program_.constant(value); }

private:
    void add_frame_variable(const Variable& variable);
    void add_local_arrays();
    RegisterId named(const std::string& name);
    RegisterId add_register(const std::string& name);

    const Function& function_;
    Program& program_;
    Routine& routine_;
    std::map<std::string, RegisterId> registers_;
    std::map<std::string, int> temporaries_;
    std::map<std::string, std::size_t> frame_variables_;
    std::map<std::string, std::uint64_t> addresses_;
    std::map<std::string, bool> holds_constant_;
};

}  // namespace warplab::emulator
