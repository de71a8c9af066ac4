#include "loader/scope.hpp"

#include <algorithm>
#include <bit>

#include "loader/local_arrays.hpp"
#include "memory/address_map.hpp"

namespace warplab::emulator {
namespace {

std::optional<Preset> special_register(const std::string& name) {
    using Kind = Preset::Kind;
    static const std::map<std::string, Kind> vectors{{"%tid", Kind::thread},
                                                     {"%ntid", Kind::block_size},
                                                     {"%ctaid", Kind::block},
                                                     {"%nctaid", Kind::grid_size}};
    static const std::map<std::string, Preset> scalars{
        {"%laneid", {0, Kind::lane}},
        {"%warpid", {0, Kind::warp}},
        {"%lanemask_lt", {0, Kind::lane_mask, 1}},
        {"%lanemask_eq", {0, Kind::lane_mask, 2}},
        {"%lanemask_le", {0, Kind::lane_mask, 3}},
        {"%lanemask_gt", {0, Kind::lane_mask, 4}},
        {"%lanemask_ge", {0, Kind::lane_mask, 6}},
        {"%dynamic_smem_size", {0, Kind::dynamic_shared}},
    };
    if (scalars.contains(name)) return scalars.at(name);
    const auto vector = vectors.find(name.substr(0, name.find('.')));
    const auto axis = static_cast<std::size_t>(name.back() - 'x');
    if (vector == vectors.end() || axis > 2) return std::nullopt;
    return Preset{0, vector->second, axis};
}

bool is_nonzero_number(const Operand& operand) {
    return operand.kind == Operand::Kind::integer && operand.bits != 0;
}

std::string local_array_name(std::size_t start) {
    return "local#" + std::to_string(start);
}

}  // namespace

Scope::Scope(const Function& function, Program& program, Memory& memory, Routine& routine)
    : function_(function), program_(program), routine_(routine) {
    for (const Variable& parameter : function.parameters) {
        if (!function.is_kernel) {
            add_frame_variable(parameter);
            continue;
        }
        Region* region = memory.allocate(parameter.size, Space::parameter, "a kernel's argument", true);
        if (region == nullptr)
            stop({FindingKind::memory_limit, "There is no room for the kernels' arguments"});
        routine.kernel_parameters.push_back(region);
        addresses_[parameter.name] = region->address;
    }
    routine.parameter_count = routine.variables.size();
    for (const Variable& result : function.results) add_frame_variable(result);
    for (const Variable& variable : function.variables) {
        if (variable.space == Space::shared) {
            addresses_[variable.name] = program.add_shared(variable);
        } else {
            add_frame_variable(variable);
        }
    }
    add_local_arrays();
    for (const Statement& statement : function.body) {
        if (statement.operands.size() < 2 || statement.operands[0].kind != Operand::Kind::name) continue;
        const bool sets_constant = statement.opcode == "mov" && is_nonzero_number(statement.operands[1]);
        const auto [entry, is_first] = holds_constant_.emplace(statement.operands[0].name, sets_constant);
        entry->second = entry->second && is_first;
    }
}

void Scope::add_frame_variable(const Variable& variable) {
    constexpr std::size_t alignment = FrameVariable::alignment;
    frame_variables_[variable.name] = routine_.variables.size();
    routine_.variables.push_back({routine_.frame_size, variable.size});
    routine_.frame_size += (variable.size + alignment - 1) / alignment * alignment;
}

/// Each gets addresses of its own for its part of the function's one local variable, up to the next
/// array or named variable.
void Scope::add_local_arrays() {
    const auto depot = std::ranges::find_if(
        function_.variables, [](const Variable& each) { return each.name.starts_with("__local_depot"); });
    if (depot == function_.variables.end()) return;
    const std::set<std::size_t> starts = local_arrays_of(function_);
    if (routine_.variables.size() + starts.size() > address_map::most_frame_variables) return;
    const std::size_t base = routine_.variables[frame_variables_.at(depot->name)].offset;
    std::set<std::size_t> ends = function_.local_offsets;
    ends.insert(starts.begin(), starts.end());
    ends.insert(depot->size);
    for (const std::size_t start : starts) {
        if (start >= depot->size) break;
        frame_variables_[local_array_name(start)] = routine_.variables.size();
        routine_.variables.push_back({base + start, *ends.upper_bound(start) - start});
    }
}

std::optional<Operand> Scope::local_array(const Statement& statement) const {
    const std::optional<std::size_t> start = local_array_in(statement);
    if (!start || !frame_variables_.contains(local_array_name(*start))) return std::nullopt;
    return Operand{.name = local_array_name(*start)};
}

RegisterId Scope::source(const Operand& operand, bool single) {
    if (operand.kind == Operand::Kind::group) throw Undecodable{};
    if (operand.kind == Operand::Kind::float64 && single) {
        return constant(
            std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(operand.bits))));
    }
    if (operand.name.empty()) return constant(operand.bits);
    const RegisterId id = named(operand.name);
    if (operand.kind == Operand::Kind::address || operand.offset == 0) return id;
    if (id >= 0) throw Undecodable{};
    return constant(program_.constants[~id][0] + operand.offset);
}

RegisterId Scope::destination(const Operand& operand) {
    if (operand.name != "_" && width_of(operand.name) == 0) throw Undecodable{};
    return registers_.contains(operand.name) ? registers_[operand.name] : add_register(operand.name);
}

std::optional<RegisterId> Scope::argument_part(const std::string& name, std::int64_t offset,
                                               std::size_t width, bool is_signed) {
    const auto& parameters = function_.parameters;
    const auto found = std::ranges::find(parameters, name, &Variable::name);
    const auto start = static_cast<std::size_t>(offset);
    if (!function_.is_kernel || found == parameters.end() || offset < 0 || start + width > found->size)
        return std::nullopt;
    program_.constants.emplace_back();
    const RegisterId id = ~static_cast<RegisterId>(program_.constants.size() - 1);
    routine_.argument_parts.push_back(
        {id, static_cast<std::size_t>(found - parameters.begin()), start, width, is_signed});
    return id;
}

RegisterId Scope::named(const std::string& name) {
    if (registers_.contains(name)) return registers_[name];
    if (width_of(name) > 0) return add_register(name);
    std::optional<Preset> preset = special_register(name);
    if (frame_variables_.contains(name)) preset = Preset{0, Preset::Kind::variable, frame_variables_[name]};
    if (preset) {
        preset->id = add_register(name);
        return routine_.presets.emplace_back(*preset).id;
    }
    if (name == "%smid") return constant(0);
    if (name == "%nsmid") return constant(1);
    if (name == "WARP_SZ") return constant(warp_size);
    const auto address = addresses_.contains(name) ? addresses_[name] : program_.address_of(name);
    if (!address) throw Undecodable{source_name(name)};
    if (address_map::is_shared(*address)) {
        routine_.shared_variables.push_back((*address - address_map::shared_base) /
                                            address_map::variable_slot);
    }
    return constant(*address);
}

RegisterId Scope::add_register(const std::string& name) {
    return registers_[name] = static_cast<RegisterId>(routine_.register_count++);
}

Operand Scope::temporary(int width) {
    return {.name =
                temporaries_.emplace("temporary#" + std::to_string(temporaries_.size()), width).first->first};
}

int Scope::width_of(const std::string& name) const {
    if (temporaries_.contains(name)) return temporaries_.at(name);
    const auto found = function_.registers.find(name);
    return found != function_.registers.end() ? found->second : 0;
}

std::size_t Scope::frame_variable(const std::string& name) const {
    if (!frame_variables_.contains(name)) throw Undecodable{};
    return frame_variables_.at(name);
}

bool Scope::is_nonzero_constant(const Operand& operand) const {
    return is_nonzero_number(operand) ||
           (holds_constant_.contains(operand.name) && holds_constant_.at(operand.name));
}

}  // namespace warplab::emulator
