// Reads the top level of a module.
#include <algorithm>
#include <utility>

#include "parser/body.hpp"
#include "parser/lexer.hpp"
#include "parser/link.hpp"
#include "parser/statement.hpp"
#include "parser/syntax.hpp"
#include "parser/variable.hpp"

namespace warplab::emulator {

namespace {

/// Reads a list in parentheses, if one is next.
std::vector<Variable> parse_parameters(Lexer& lexer) {
    std::vector<Variable> parameters;
    if (!lexer.accept("(")) return parameters;
    while (!lexer.accept(")")) {
        if (!parameters.empty()) lexer.expect(",");
        lexer.expect(".param");
        parameters.push_back(parse_variable(lexer, Space::parameter));
    }
    return parameters;
}

void parse_attributes(Lexer& lexer, Function& function) {
    while (lexer.at(Token::Kind::directive)) {
        if (lexer.accept(".maxntid")) {
            function.max_threads = 1;
            do {
                *function.max_threads *= static_cast<unsigned>(parse_integer(lexer));
            } while (lexer.accept(","));
        } else if (lexer.accept(".minnctapersm")) {
            function.min_blocks = std::clamp(static_cast<unsigned>(parse_integer(lexer)), 1U, 32U);
        } else if (lexer.accept(".maxnreg")) {
            parse_integer(lexer);
        } else if (lexer.accept(".pragma")) {
            lexer.skip_past(";");
        } else {
            lexer.expect(".noreturn");
        }
    }
}

Function parse_function(Lexer& lexer) {
    Function function;
    function.is_kernel = lexer.expect(Token::Kind::directive) == ".entry";
    function.results = parse_parameters(lexer);
    function.name = lexer.expect(Token::Kind::word);
    function.parameters = parse_parameters(lexer);
    parse_attributes(lexer, function);
    if (lexer.accept(";")) return function;
    lexer.expect("{");
    function.is_defined = true;
    parse_body(lexer, function);
    return function;
}

void add_function(const Lexer& lexer, Module& module, Function function) {
    const auto known = std::find_if(module.functions.begin(), module.functions.end(),
                                    [&](const Function& other) { return other.name == function.name; });
    if (known == module.functions.end()) {
        module.functions.push_back(std::move(function));
    } else if (function.is_defined) {
        if (known->is_defined) lexer.fail("a second function named " + function.name);
        *known = std::move(function);
    }
}

void parse_declaration(Lexer& lexer, Module& module) {
    const bool external = lexer.accept(".extern");
    for (const std::string_view linkage : {".visible", ".weak", ".common"}) lexer.accept(linkage);
    if (lexer.at(".entry") || lexer.at(".func")) {
        add_function(lexer, module, parse_function(lexer));
        return;
    }
    const auto space = accept_space(lexer);
    if (!space) lexer.fail_unexpected();
    for (Variable& variable : parse_variables(lexer, *space)) {
        variable.external = external;
        module.variables.push_back(std::move(variable));
    }
}

void parse_file(Lexer& lexer, Module& module) {
    std::string& path = module.files[static_cast<int>(parse_integer(lexer))];
    path = lexer.expect_string();
    if (lexer.at(Token::Kind::string)) {  // So the first was a directory.
        const std::string name = lexer.expect_string();
        if (name.starts_with('/')) path.clear();
        if (!path.empty() && !path.ends_with('/')) path += '/';
        path += name;
    }
    while (lexer.accept(",")) parse_integer(lexer);  // Its time and size.
}

/// DWARF gives a local variable's place as the name of its function's .local variable, the operation that
/// adds a constant, and that constant with seven bits in each byte. The rest of a section is passed over.
void parse_section(Lexer& lexer, Module& module) {
    constexpr std::uint64_t plus_constant = 35;
    std::map<std::string_view, Function*> owners;
    for (Function& function : module.functions) {
        for (const Variable& variable : function.variables) {
            if (variable.space == Space::local) owners[variable.name] = &function;
        }
    }
    const auto next_byte = [&] { return lexer.accept(".b8") ? parse_integer(lexer) : 0; };
    while (!lexer.accept("}")) {
        if (lexer.at(Token::Kind::end)) lexer.fail_unexpected();
        const auto owner = owners.find(lexer.expect(lexer.peek().kind));
        if (owner == owners.end() || next_byte() != plus_constant) continue;
        std::size_t offset = 0;
        for (std::size_t shift = 0, byte = 128; byte >= 128 && shift < 64; shift += 7) {
            byte = next_byte();
            offset |= byte % 128 << shift;
        }
        owner->second->local_offsets.insert(offset);
    }
}

Module parse_module(Lexer& lexer) {
    Module module;
    if (lexer.accept(".version")) lexer.expect(Token::Kind::number);
    while (!lexer.at(Token::Kind::end) && !lexer.at(".version")) {
        if (lexer.accept(".target")) {
            do {
                const std::string word(lexer.expect(Token::Kind::word));
                if (word.starts_with("sm_")) module.architecture = std::atoi(word.c_str() + 3);
            } while (lexer.accept(","));
        } else if (lexer.accept(".address_size")) {
            lexer.expect("64");
        } else if (lexer.accept(".file")) {
            parse_file(lexer, module);
        } else if (lexer.accept(".section")) {
            parse_section(lexer, module);
        } else if (lexer.accept(".pragma")) {
            lexer.skip_past(";");
        } else {
            parse_declaration(lexer, module);
        }
    }
    return module;
}

}  // namespace

Module parse_ptx(std::string_view text) {
    Lexer lexer(text);
    Module whole = parse_module(lexer);
    for (std::size_t unit = 1; !lexer.at(Token::Kind::end); ++unit)
        link_module(whole, parse_module(lexer), unit);
    return whole;
}

}  // namespace warplab::emulator
