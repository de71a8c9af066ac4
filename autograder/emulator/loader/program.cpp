#include "loader/program.hpp"

#include <cxxabi.h>

#include <cstring>
#include <set>

#include "loader/decoder.hpp"
#include "loader/rejoins.hpp"
#include "memory/address_map.hpp"

namespace warplab::emulator {

std::string source_name(const std::string& linked) {
    const std::string mangled = linked.substr(0, linked.find('#'));
    const std::unique_ptr<char, decltype(&std::free)> plain(
        mangled.starts_with("_Z") ? abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr) : nullptr,
        std::free);
    std::string name = plain ? plain.get() : mangled;
    // From the right, past the parameters and to the last scope. Both can hold brackets and scopes of their
    // own.
    int depth = 0;
    const bool is_function = name.ends_with(')');
    std::size_t end = is_function ? std::string::npos : name.size();
    std::size_t start = name.size();
    for (; start > 0 && (depth != 0 || name[start - 1] != ':'); --start) {
        const char each = name[start - 1];
        depth += int{each == ')' || each == '>'} - int{each == '(' || each == '<'};
        if (depth == 0 && end == std::string::npos) end = start - 1;
    }
    name = name.substr(start, end - start);
    return name.starts_with("void ") ? name.substr(name.find(' ') + 1) : name;  // As a template's does.
}

Program::Program(const Module& module, Memory& memory, const HostAddress& managed)
    : shared_variables{{"the dynamic shared array"}}, instructions{nullptr}, files_(module.files) {
    constant(0);  // Unused operands name it.
    std::vector<const Function*> defined;
    for (const Function& function : module.functions) {
        if (!function.is_defined) continue;
        addresses_[function.name] = address_map::function_base + defined.size();
        defined.push_back(&function);
    }
    place_variables(module, memory, managed);
    const std::set<std::string> with_barriers = functions_with_barriers(module);
    routines.reserve(defined.size());
    for (const Function* function : defined) {
        for (Instruction& instruction :
             routines.emplace_back(decode(*function, *this, memory, with_barriers)).code) {
            instruction.id = static_cast<InstructionId>(instructions.size());
            instructions.push_back(&instruction);
        }
    }
    follow_calls();
}

void Program::place_variables(const Module& module, Memory& memory, const HostAddress& managed) {
    for (const Variable& variable : module.variables) {
        if (variable.space == Space::shared) {
            addresses_[variable.name] = add_shared(variable);
        } else if (!variable.external) {
            void* const on_host = managed(variable.name);
            Region* region = on_host != nullptr
                                 ? &memory.adopt(on_host, static_cast<std::byte*>(on_host), variable.size)
                                 : memory.allocate(variable.size, variable.space, {}, true);
            if (region == nullptr)
                stop({FindingKind::memory_limit, "There is no room for " + source_name(variable.name)});
            region->name = source_name(variable.name);
            std::copy_n(reinterpret_cast<const std::byte*>(variable.initial.data()),
                        std::min(variable.initial.size(), variable.size), region->data);
            variables[variable.name] = region;
            addresses_[variable.name] = region->address;
        }
    }
    for (const Variable& variable : module.variables) {
        for (const Relocation& relocation : variable.relocations) {
            const std::uint64_t address = address_of(relocation.symbol).value_or(0) + relocation.addend;
            std::memcpy(variables.at(variable.name)->data + relocation.offset, &address, sizeof address);
        }
    }
}

/// Hands each function's shared arrays, fences and polls up to its callers.
void Program::follow_calls() {
    for (Routine& routine : routines) {
        std::set<const Routine*> reached{&routine};
        for (std::vector<const Routine*> open{&routine}; !open.empty();) {
            const Routine* caller = open.back();
            open.pop_back();
            for (const CallSite& call : caller->calls) {
                for (const Routine& callee : routines) {
                    const bool possible =
                        call.callee.empty() ? !callee.is_kernel : callee.name == call.callee;
                    if (possible && reached.insert(&callee).second) open.push_back(&callee);
                }
            }
        }
        std::set<std::size_t> shared;
        for (const Routine* callee : reached) {
            shared.insert(callee->shared_variables.begin(), callee->shared_variables.end());
            routine.has_fence = routine.has_fence || callee->has_fence;
            routine.polls = routine.polls || callee->polls;
            routine.branches_on_memory = routine.branches_on_memory || callee->branches_on_memory;
        }
        routine.shared_variables.assign(shared.begin(), shared.end());
    }
}

const Routine* Program::find_routine(const std::string& name) const {
    return routine_at(address_of(name).value_or(0));
}

const Routine* Program::routine_at(std::uint64_t address) const {
    const std::uint64_t index = address - address_map::function_base;
    return index < routines.size() ? &routines[index] : nullptr;
}

const Routine& Program::routine_of(InstructionId id) const {
    return *std::ranges::find_if(routines, [&](const Routine& each) { return id <= each.code.back().id; });
}

bool Program::is_own(const Location& location) const {
    const auto file = files_.find(location.file);
    return location.line > 0 && file != files_.end() && file->second.find("/include/") == std::string::npos;
}

Place Program::place_of(InstructionId id, std::string action) const {
    const Location location = id != 0 ? instructions.at(id)->location : Location{};
    return {is_own(location) ? files_.at(location.file) : "", location.line, std::move(action)};
}

RegisterId Program::constant(std::uint64_t value) {
    const auto [entry, is_new] = constant_ids_.emplace(value, ~static_cast<RegisterId>(constants.size()));
    if (is_new) constants.emplace_back().fill(value);
    return entry->second;
}

std::optional<std::uint64_t> Program::address_of(const std::string& name) const {
    const auto found = addresses_.find(name);
    return found != addresses_.end() ? std::optional(found->second) : std::nullopt;
}

std::uint64_t Program::add_shared(const Variable& variable) {
    if (variable.external) return address_map::shared_address(dynamic_shared);
    if (shared_variables.size() == address_map::most_variables)
        stop_unsupported("over 1,000 shared arrays", {});
    shared_variables.push_back({source_name(variable.name), variable.size});
    return address_map::shared_address(shared_variables.size() - 1);
}

}  // namespace warplab::emulator
