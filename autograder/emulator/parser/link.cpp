#include "parser/link.hpp"

#include <algorithm>
#include <set>

namespace warplab::emulator {
namespace {

std::set<std::string> defined_names(const Module& module) {
    std::set<std::string> names;
    for (const Variable& variable : module.variables) {
        if (!variable.external) names.insert(variable.name);
    }
    for (const Function& function : module.functions) {
        if (function.is_defined) names.insert(function.name);
    }
    return names;
}

template <class Visit>
void for_each_name(Module& module, const Visit& visit) {
    for (Variable& variable : module.variables) {
        visit(variable.name);
        for (Relocation& relocation : variable.relocations) visit(relocation.symbol);
    }
    for (Function& function : module.functions) {
        visit(function.name);
        for (Statement& statement : function.body) {
            for (Operand& operand : statement.operands) visit(operand.name);
        }
    }
}

}  // namespace

std::string name_in_unit(const std::string& name, std::size_t unit) {
    return name + "#" + std::to_string(unit);
}

void link_module(Module& whole, Module part, std::size_t unit) {
    const std::set<std::string> taken = defined_names(whole);
    const std::set<std::string> own = defined_names(part);
    for_each_name(part, [&](std::string& name) {
        if (taken.contains(name) && own.contains(name)) name = name_in_unit(name, unit);
    });
    const int files_before = whole.files.empty() ? 0 : whole.files.rbegin()->first;
    for (const auto& [number, path] : part.files) whole.files[files_before + number] = path;
    whole.variables.insert(whole.variables.end(), part.variables.begin(), part.variables.end());
    for (Function& function : part.functions) {
        for (Statement& statement : function.body) statement.location.file += files_before;
        const auto known = std::ranges::find(whole.functions, function.name, &Function::name);
        if (known == whole.functions.end())
            whole.functions.push_back(std::move(function));
        else if (function.is_defined)
            *known = std::move(function);
    }
}

}  // namespace warplab::emulator
