#include "check/ignored_errors.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "system/pattern.hpp"
#include "system/tokens.hpp"

namespace warplab {
namespace {

struct CodeToken {
    std::string text;
    int line = 0;
    std::string owner;  ///< The macro or function in whose definition it stands.
};

/// Follows braces, to know which function a token stands in.
class FunctionTracker {
public:
    const std::string& owner_after(const std::string& word) {
        if (depth_ == 0 && word == "(" && name_.empty()) name_ = previous_;
        if (word == "{" && !name_.empty()) ++depth_;
        if (word == "}" && depth_ > 0) --depth_;
        if (depth_ == 0 && (word == ";" || word == "}")) name_.clear();
        previous_ = word;
        return name_;
    }

private:
    std::string name_;
    std::string previous_;
    int depth_ = 0;
};

/// Of the preprocessor's lines, only the definitions of macros are kept.
std::vector<CodeToken> code_tokens(const std::string& source) {
    const Tokens words = tokens_of(source);
    std::vector<CodeToken> tokens;
    FunctionTracker functions;
    std::optional<std::string> macro;  // Empty within any other directive.
    const char* previous = source.data();
    int line = 1;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word(words[i]);
        const auto breaks = static_cast<int>(std::count(previous, words[i].data(), '\n'));
        if (macro && breaks > 0 && *previous != '\\') {
            if (!macro->empty()) tokens.push_back({"}", line, *macro});  // No statement runs on from it.
            macro.reset();
        }
        line += breaks;
        previous = words[i].data();
        if (!macro && word == "#")
            macro = i + 2 < words.size() && words[i + 1] == "define" ? words[i + 2] : "";
        if (word == "\\" || (macro && macro->empty())) continue;
        tokens.push_back({word, line, macro ? *macro : functions.owner_after(word)});
    }
    return tokens;
}

/// Whether the call whose name is at `at` is a statement of its own.
bool is_discarded(const std::vector<CodeToken>& tokens, std::size_t at) {
    if (at == 0 || at + 1 == tokens.size() || tokens[at + 1].text != "(") return false;
    const std::set<std::string> statement_starts{";", "{", "}", ")", "else", "do"};
    if (!statement_starts.contains(tokens[at - 1].text)) return false;
    // After "(void)" it is discarded too, but not after another cast.
    if (at > 3 && tokens[at - 1].text == ")" && tokens[at - 3].text == "(" && tokens[at - 4].text == "=")
        return false;
    int depth = 0;
    for (std::size_t i = at + 1; i + 1 < tokens.size(); ++i) {
        depth += static_cast<int>(tokens[i].text == "(") - static_cast<int>(tokens[i].text == ")");
        if (depth == 0) return tokens[i + 1].text == ";";
    }
    return false;
}

bool reads_last_error(const std::vector<CodeToken>& tokens, std::size_t at,
                      const std::set<std::string>& readers) {
    const std::string& word = tokens[at].text;
    if (word == "cudaGetLastError" || word == "cudaPeekAtLastError") return !is_discarded(tokens, at);
    return readers.contains(word) && word != tokens[at].owner;
}

/// The macros and functions that read the last error, themselves or through others.
std::set<std::string> error_readers(const std::vector<std::vector<CodeToken>>& files) {
    constexpr int deepest = 4;
    std::set<std::string> readers;
    for (int pass = 0; pass < deepest; ++pass) {
        for (const std::vector<CodeToken>& tokens : files) {
            for (std::size_t i = 0; i < tokens.size(); ++i) {
                if (reads_last_error(tokens, i, readers)) readers.insert(tokens[i].owner);
            }
        }
    }
    return readers;
}

}  // namespace

std::vector<IgnoredCall> ignored_errors(const std::vector<std::string>& sources) {
    static const Pattern fallible(
        R"(^cuda(Malloc|HostAlloc|HostRegister|Mem(cpy|set)|\w+(Synchronize|Create)))");
    std::vector<std::vector<CodeToken>> files;
    for (const std::string& source : sources) files.push_back(code_tokens(source));
    const std::set<std::string> readers = error_readers(files);
    const std::vector<CodeToken>& tokens = files.at(0);

    std::vector<IgnoredCall> calls;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (reads_last_error(tokens, i, readers)) calls.clear();
        const std::string& word = tokens[i].text;
        if (word.starts_with("cuda") && fallible.find_in(word) && is_discarded(tokens, i))
            calls.push_back({word, tokens[i].line});
    }
    return calls;
}

}  // namespace warplab
