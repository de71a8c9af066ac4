#include "compile/marks.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>

#include "compile/diagnostics.hpp"
#include "compile/tools.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"
#include "worker/protocol.hpp"

namespace warplab {
namespace {

/// An instruction, as views of the PTX.
struct Statement {
    std::string_view whole;  ///< Without its semicolon.
    std::string_view guard;  ///< "@%p1 ", or empty.
    std::string_view opcode;
    std::string_view operands;
};

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" \t"));
}

/// Inline assembly may put braces, labels and several statements on one line.
std::optional<Statement> statement_in(std::string_view text) {
    const auto skip_blanks = [&] {
        text.remove_prefix(std::min(text.find_first_not_of(" \t{}"), text.size()));
    };
    for (skip_blanks(); first_word(text).ends_with(':'); skip_blanks())
        text.remove_prefix(first_word(text).size());
    Statement statement{text};
    if (text.starts_with('@')) statement.guard = text.substr(0, first_word(text).size() + 1);
    text = trim(text.substr(statement.guard.size()));
    if (text.empty() || text.front() < 'a' || text.front() > 'z') return std::nullopt;
    statement.opcode = first_word(text);
    statement.operands = trim(text.substr(statement.opcode.size()));
    return statement;
}

/// The register that holds the address, if the instruction reaches memory without naming its space.
std::string_view plain_pointer(const Statement& statement) {
    const std::size_t open = statement.operands.find("[%rd");
    if (open == std::string_view::npos) return {};
    for (const char* space : {".global", ".shared", ".local", ".const", ".param"}) {
        if (statement.opcode.find(space) != std::string_view::npos) return {};
    }
    return statement.operands.substr(open + 1, statement.operands.find_first_of("+] ", open) - open - 1);
}

/// `if_shared` is the pointer on which the match depends, or empty.
using Rewrite = std::function<std::string(const Statement&, std::string_view if_shared)>;

/// Calls `rewrite` for each instruction that matches, and puts its text in that instruction's place.
std::string rewritten(std::string_view ptx, const std::string& expression, const Rewrite& rewrite) {
    const Pattern pattern(expression);
    std::map<std::string, bool> known;  // Matching is slow, and most lines differ only in their registers.
    const auto matches = [&](std::string opcode, std::string_view operands) {
        std::string key = opcode + " ";
        for (const char c : operands) key += c >= '0' && c <= '9' ? "" : std::string_view(&c, 1);
        const auto [entry, is_new] = known.emplace(key, false);
        if (is_new) entry->second = pattern.find_in(opcode.append(" ").append(operands)).has_value();
        return entry->second;
    };
    std::string result;
    std::size_t copied = 0;
    for (std::size_t end = ptx.find(';'); end != std::string_view::npos; end = ptx.find(';', end + 1)) {
        const std::size_t start = ptx.find_last_of(";\n", end - 1) + 1;
        const std::optional<Statement> statement = statement_in(ptx.substr(start, end - start));
        if (!statement) continue;
        std::string opcode(statement->opcode);
        std::string_view pointer;
        if (!matches(opcode, statement->operands)) {
            pointer = plain_pointer(*statement);
            const std::size_t dot = std::min(opcode.find('.'), opcode.size());
            if (pointer.empty() || !matches(opcode.insert(dot, ".shared"), statement->operands)) continue;
        }
        result.append(ptx.substr(copied, end - statement->whole.size() - copied))
            .append(rewrite(*statement, pointer));
        copied = end + 1;
    }
    return result.append(ptx.substr(copied));
}

/// A compiler keeps a volatile load, a shuffle or a vote even if its result is thrown away.
bool is_read(std::string_view ptx, const Statement& statement) {
    const std::string_view opcode = statement.opcode;
    if (!opcode.starts_with("ld.") && !opcode.starts_with("shfl.") && !opcode.starts_with("vote."))
        return true;
    if (!statement.operands.starts_with('%')) return true;
    const std::string_view result = statement.operands.substr(0, statement.operands.find_first_of(",|"));
    const auto own = static_cast<std::size_t>(result.data() - ptx.data());
    const auto is_other_use = [&](std::size_t at) {
        return at != own && std::isdigit(ptx[at + result.size()]) == 0;
    };
    for (std::size_t at = own; (at = ptx.find(result, at + 1)) != std::string_view::npos;) {
        if (ptx.substr(own, at - own).find("\n}") != std::string_view::npos) break;  // Another function.
        if (is_other_use(at)) return true;
    }
    for (std::size_t at = ptx.rfind("\n{", own); (at = ptx.find(result, at + 1)) < own;) {
        if (is_other_use(at)) return true;
    }
    return false;
}

std::string with_space_test(std::string_view pointer, const std::string& statements) {
    return fmt::format("{{ .reg .pred warplab_shared; isspacep.shared warplab_shared, {}; {} }}", pointer,
                       statements);
}

}  // namespace

std::string with_marks(std::string_view ptx, const std::vector<std::string>& patterns) {
    std::string marked(ptx);
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        const std::string count = fmt::format("red.global.add.u64 [warplab_marks+{}], 1;", 8 * i);
        marked = rewritten(marked, patterns[i], [&](const Statement& statement, std::string_view if_shared) {
            std::string itself = std::string(statement.whole) + ";";
            if (itself.find("warplab_") != std::string::npos || !is_read(marked, statement)) return itself;
            if (if_shared.empty()) return fmt::format("{}{} {}", statement.guard, count, itself);
            return with_space_test(if_shared, "@warplab_shared " + count) + " " + itself;
        });
    }
    return marked.insert(
        marked.find('\n', marked.find(".address_size")) + 1,
        fmt::format(".visible .global .align 8 .b8 warplab_marks[{}];\n", 8 * protocol::max_marks));
}

std::string without_instructions(std::string_view ptx, const std::string& pattern) {
    return rewritten(ptx, pattern, [](const Statement& statement, std::string_view if_shared) {
        if (if_shared.empty()) return std::string();
        return with_space_test(if_shared,
                               fmt::format("@!warplab_shared {} {};", statement.opcode, statement.operands));
    });
}

bool has_instruction(std::string_view ptx, const std::string& pattern) {
    return without_instructions(ptx, pattern) != ptx;
}

fs::path provide_device_code(const Toolchain& toolchain, const Program& program, const std::string& name,
                             std::string_view ptx) {
    const fs::path folder = program.folder / name;
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms(0755));
    provide(program, name + "/code.ptx", ptx);
    if (toolchain.emulated) return folder / "code.ptx";
    const Outcome outcome = run_tool(toolchain.assemble, {"code.ptx", "-o", "code.fatbin"}, program, name);
    if (!outcome.succeeded()) throw tools_failed(outcome.output);
    return folder / "code.fatbin";
}

}  // namespace warplab
