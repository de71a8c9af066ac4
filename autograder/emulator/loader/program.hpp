// A module, decoded and given its memory.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "loader/instruction.hpp"
#include "memory/memory.hpp"

namespace warplab::emulator {

struct SharedVariable {
    std::string name;
    std::size_t size = 0;
};

/// Shared variable 0 is the launch's dynamic array, under whatever names the program declares it.
constexpr std::size_t dynamic_shared = 0;

class Program {
public:
    /// Where the host keeps a variable, if it is __managed__. Else null.
    using HostAddress = std::function<void*(const std::string& name)>;

    Program(const Module& module, Memory& memory, const HostAddress& managed);

    std::vector<Routine> routines;
    std::vector<Lanes> constants;
    std::vector<SharedVariable> shared_variables;
    std::map<std::string, Region*> variables;
    std::vector<const Instruction*> instructions;  ///< By id. Entry 0 is null.

    [[nodiscard]] const Routine* find_routine(const std::string& name) const;
    [[nodiscard]] const Routine* routine_at(std::uint64_t address) const;
    [[nodiscard]] const Routine& routine_of(InstructionId id) const;

    /// Whether a line is the programmer's, and not in a system header.
    [[nodiscard]] bool is_own(const Location& location) const;

    [[nodiscard]] Place place_of(InstructionId id, std::string action = {}) const;

    /// For the decoder. Each is empty if the module has no such name.
    RegisterId constant(std::uint64_t value);
    [[nodiscard]] std::optional<std::uint64_t> address_of(const std::string& name) const;
    std::uint64_t add_shared(const Variable& variable);

private:
    void place_variables(const Module& module, Memory& memory, const HostAddress& managed);
    void follow_calls();

    std::map<int, std::string> files_;
    std::map<std::string, std::uint64_t> addresses_;
    std::map<std::uint64_t, RegisterId> constant_ids_;
};

/// A variable's or function's name as the source spells it, without its scope.
std::string source_name(const std::string& linked);

}  // namespace warplab::emulator
