#include "loader/statements.hpp"

#include <algorithm>
#include <set>

#include "loader/local_arrays.hpp"
#include "loader/tensor.hpp"

namespace warplab::emulator {
namespace {

using Names = std::set<std::string>;

void require(bool condition) {
    if (!condition) throw Undecodable{};
}

const Operand& operand(const Statement& statement, std::size_t index) {
    require(index < statement.operands.size());
    return statement.operands[index];
}

std::vector<Operand> parts_of(const Operand& whole) {
    return whole.kind == Operand::Kind::group ? whole.parts : std::vector{whole};
}

Variant variant_of(const Statement& statement, const std::map<std::string, Variant>& variants) {
    for (const auto& [word, variant] : variants) {
        if (statement.has(word)) return variant;
    }
    throw Undecodable{};
}

void add_source(Instruction& instruction, const Operand& source, Scope& scope, bool single = false) {
    instruction.sources.push_back(scope.source(source, single));
    instruction.source_negated = instruction.source_negated || source.negated;
}

void add_destinations(Instruction& instruction, const Operand& destinations, Scope& scope) {
    for (const Operand& each : parts_of(destinations)) {
        instruction.destinations.push_back(scope.destination(each));
        instruction.extends =
            instruction.extends || (scope.width_of(each.name) == 64 && instruction.width < 8);
    }
}

/// The usual form: a destination, if `op` has one, and then the sources.
Instruction plain(Op op, const Statement& statement, Scope& scope, bool has_destination,
                  Variant variant = Variant::none) {
    Instruction instruction{op, variant};
    if (has_destination) add_destinations(instruction, operand(statement, 0), scope);
    const bool single = !statement.modifiers.empty() && statement.modifiers.back() == "f32";
    for (std::size_t i = has_destination ? 1 : 0; i < statement.operands.size(); ++i) {
        add_source(instruction, statement.operands[i], scope, single);
    }
    return instruction;
}

Instruction arithmetic(const Statement& statement, Scope& scope) {
    const std::optional<Arithmetic> decoded =
        decode_arithmetic(statement, scope.width_of(operand(statement, 0).name) == 64);
    if (!decoded) throw Undecodable{};
    Op op = statement.opcode == "selp" ? Op::select : Op::arithmetic;
    if (statement.has("pred") && statement.opcode == "and") op = Op::conjunction;
    if (statement.has("pred") && statement.opcode == "or") op = Op::disjunction;
    Instruction instruction = plain(op, statement, scope, true);
    instruction.arithmetic = *decoded;
    instruction.moves = statement.opcode == "mov";
    instruction.copies = instruction.moves || statement.opcode == "selp";
    instruction.picks = statement.opcode == "min" || statement.opcode == "max" || statement.opcode == "cvt";
    return instruction;
}

/// A mov between one register and a vector of narrower ones, as bit-field operations.
std::vector<Instruction> repack(const Statement& statement, Scope& scope) {
    const bool unpacks = operand(statement, 0).kind == Operand::Kind::group;
    const Operand& whole = operand(statement, unpacks ? 1 : 0);
    const std::vector<Operand>& parts = operand(statement, unpacks ? 0 : 1).parts;
    require((statement.has("b64") || statement.has("b32")) && !parts.empty());
    const std::size_t bits = (statement.has("b64") ? 64 : 32) / parts.size();
    std::vector<Instruction> steps;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Statement step =
            unpacks ? Statement{"bfe", {"u64"}, {parts[i], whole, whole_number(i * bits), whole_number(bits)}}
                    : Statement{"bfi",
                                {"b64"},
                                {whole, parts[i], i == 0 ? whole_number(0) : whole, whole_number(i * bits),
                                 whole_number(bits)}};
        steps.push_back(arithmetic(step, scope));
        steps.back().arithmetic.cost = 0;
        steps.back().copies = true;
    }
    return steps;
}

Variant atomic_variant(const Statement& statement) {
    return variant_of(statement, {{"add", Variant::add},
                                  {"inc", Variant::inc},
                                  {"dec", Variant::dec},
                                  {"min", Variant::min},
                                  {"max", Variant::max},
                                  {"and", Variant::bit_and},
                                  {"or", Variant::bit_or},
                                  {"xor", Variant::bit_xor},
                                  {"exch", Variant::exch},
                                  {"cas", Variant::cas}});
}

Instruction access(Op op, const Statement& statement, Scope& scope) {
    static const Names types{"b8",  "b16", "b32", "b64", "u8",  "u16", "u32",
                             "u64", "s8",  "s16", "s32", "s64", "f32", "f64"};
    static const Names halves{"f16", "f16x2", "bf16", "bf16x2"};
    if (op == Op::atomic && statement.has("add") && halves.contains(statement.modifiers.back())) {
        Statement on_bits = statement;
        on_bits.modifiers.back() = statement.modifiers.back().ends_with("x2") ? "b32" : "b16";
        Instruction instruction = access(op, on_bits, scope);
        instruction.variant =
            statement.modifiers.back().starts_with("f16") ? Variant::add_f16 : Variant::add_bf16;
        return instruction;
    }
    const auto type = std::find_first_of(statement.modifiers.begin(), statement.modifiers.end(),
                                         types.begin(), types.end());
    require(type != statement.modifiers.end());
    Instruction instruction{op};
    instruction.type = type->front();
    instruction.width = static_cast<std::uint8_t>(std::stoi(type->substr(1)) / 8);
    instruction.fences = statement.has("acquire") || statement.has("release") || statement.has("acq_rel");
    if (instruction.fences || statement.has("volatile") || statement.has("relaxed"))
        instruction.kind = AccessKind::signal;
    if (statement.has("param"))
        instruction.arithmetic.cost = 0;  // On a GPU these are registers or constants.

    std::size_t next = 0;
    if (statement.opcode != "st" && statement.opcode != "red")
        add_destinations(instruction, operand(statement, next++), scope);
    const Operand& address = operand(statement, next++);
    require(address.kind == Operand::Kind::address);
    instruction.base = scope.source(address);
    instruction.offset = address.offset;
    instruction.is_private = statement.has("local") || statement.has("param") || is_frame_pointer(address);
    instruction.narrow_base = scope.width_of(address.name) == 32;
    for (; next < statement.operands.size(); ++next) {
        for (const Operand& part : parts_of(statement.operands[next]))
            add_source(instruction, part, scope, *type == "f32");
    }

    const std::size_t elements = (op == Op::load ? instruction.destinations : instruction.sources).size();
    require(std::has_single_bit(elements) && elements * instruction.width <= widest_access);
    if (op == Op::atomic) {
        require(instruction.destinations.size() <= 1);
        const Variant variant = instruction.variant = atomic_variant(statement);
        const bool accumulates = variant == Variant::add || variant == Variant::inc ||
                                 variant == Variant::dec || variant == Variant::bit_xor;
        instruction.kind = accumulates ? AccessKind::update : AccessKind::idempotent;
    } else if (op == Op::store && instruction.kind == AccessKind::plain &&
               scope.is_nonzero_constant(operand(statement, 1))) {
        instruction.kind = AccessKind::flag;
    }
    return instruction;
}

/// A kernel's arguments are the same for every thread, so reading one at a fixed place is moving a constant.
Instruction load_parameter(const Statement& statement, Scope& scope) {
    Instruction load = access(Op::load, statement, scope);
    const Operand& address = operand(statement, 1);
    const auto part = load.destinations.size() == 1
                          ? scope.argument_part(address.name, address.offset, load.width, load.type == 's')
                          : std::nullopt;
    if (!part) return load;
    Instruction move = arithmetic({"mov", {"b64"}, {operand(statement, 0), whole_number(0)}}, scope);
    move.sources = {*part};
    return move;
}

Instruction barrier(const Statement& statement, Scope& scope) {
    if (statement.has("warp")) return plain(Op::warp_barrier, statement, scope, false);
    const bool reduces = statement.has("red");
    const Operand& number = operand(statement, reduces ? 1 : 0);
    require((reduces || statement.has("sync")) && statement.operands.size() == (reduces ? 3U : 1U) &&
            number.kind == Operand::Kind::integer && number.bits == 0);
    const Variant variant =
        reduces
            ? variant_of(statement, {{"popc", Variant::popc}, {"and", Variant::all}, {"or", Variant::any}})
            : Variant::none;
    return plain(Op::barrier, statement, scope, reduces, variant);
}

Instruction collective(Op op, const Statement& statement, Scope& scope) {
    require(statement.has("sync") && statement.operands.size() == (op == Op::shuffle ? 5U : 3U));
    Instruction instruction = plain(op, statement, scope, true,
                                    variant_of(statement, {{"up", Variant::up},
                                                           {"down", Variant::down},
                                                           {"bfly", Variant::bfly},
                                                           {"idx", Variant::idx},
                                                           {"all", Variant::all},
                                                           {"any", Variant::any},
                                                           {"uni", Variant::uni},
                                                           {"ballot", Variant::ballot}}));
    instruction.width = statement.has("b64") ? 8 : 4;
    return instruction;
}

/// call (RESULTS), FUNCTION, (ARGUMENTS), where both lists may be absent.
Instruction call(const Statement& statement, Scope& scope, Routine& routine) {
    Instruction instruction{Op::call};
    CallSite site;
    const Operand* callee = nullptr;
    for (const Operand& each : statement.operands) {
        if (each.kind != Operand::Kind::group && callee == nullptr) callee = &each;
        for (const Operand& part : each.parts) {
            (callee == nullptr ? site.results : site.arguments).push_back(scope.frame_variable(part.name));
        }
    }
    if (callee == nullptr) throw Undecodable{};
    if (scope.width_of(callee->name) > 0) {
        instruction.base = scope.source(*callee);
    } else {
        site.callee = callee->name;
    }
    instruction.target = static_cast<std::uint32_t>(routine.calls.size());
    routine.calls.push_back(site);
    return instruction;
}

Instruction single(const Statement& statement, Scope& scope, Routine& routine) {
    static const std::map<std::string, Op> accesses{
        {"ld", Op::load}, {"ldu", Op::load}, {"st", Op::store}, {"atom", Op::atomic}, {"red", Op::atomic}};
    static const std::map<std::string, Op> collectives{
        {"shfl", Op::shuffle}, {"vote", Op::vote}, {"match", Op::match}};
    static const std::map<std::string, Op> bare{
        {"membar", Op::fence}, {"fence", Op::fence}, {"nanosleep", Op::sleep}, {"bra", Op::branch},
        {"ret", Op::leave},    {"exit", Op::exit},   {"trap", Op::trap}};
    static const Names clocks{"%clock", "%clock64", "%globaltimer"};
    const std::string& opcode = statement.opcode;

    if (accesses.contains(opcode)) return access(accesses.at(opcode), statement, scope);
    if (collectives.contains(opcode)) return collective(collectives.at(opcode), statement, scope);
    if (bare.contains(opcode)) return {bare.at(opcode)};
    if (opcode == "bar" || opcode == "barrier") return barrier(statement, scope);
    if (opcode == "call") return call(statement, scope, routine);
    if (opcode == "activemask") return plain(Op::active_mask, statement, scope, true);
    if (opcode == "cvta") return arithmetic({"mov", {"b64"}, statement.operands}, scope);
    if (opcode == "isspacep") {
        return plain(Op::in_space, statement, scope, true,
                     variant_of(statement, {{"global", Variant::global},
                                            {"shared", Variant::shared},
                                            {"local", Variant::local},
                                            {"const", Variant::constant}}));
    }
    if (opcode == "mov" && clocks.contains(operand(statement, 1).name)) {
        return plain(Op::clock, {.operands = {operand(statement, 0)}}, scope, true);
    }
    return arithmetic(statement, scope);
}

}  // namespace

std::vector<Instruction> decode_statement(const Statement& statement, Scope& scope, Routine& routine) {
    if (statement.opcode == "ld" && statement.has("param")) return {load_parameter(statement, scope)};
    if (statement.opcode == "mma" || statement.opcode == "ldmatrix" || statement.opcode == "cp")
        return decode_tensor_statement(statement, scope, routine);
    if (const auto array = scope.local_array(statement))
        return {arithmetic({"mov", {"b64"}, {statement.operands[0], *array}}, scope)};
    const auto is_group = [](const Operand& each) { return each.kind == Operand::Kind::group; };
    if (statement.opcode == "mov" &&
        std::any_of(statement.operands.begin(), statement.operands.end(), is_group)) {
        return repack(statement, scope);
    }
    return {single(statement, scope, routine)};
}

}  // namespace warplab::emulator
