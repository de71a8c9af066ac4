#include "classroom/wording.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <string_view>
#include <unordered_map>

#include "classroom/likeness.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

constexpr std::size_t most_terms_in_file = 10'000;

/// Written out, since std::hash differs between libraries and the ranking must not.
constexpr std::uint64_t stirred(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

constexpr std::uint64_t spelling_hash(std::string_view token) {
    std::uint64_t hash = 1;
    for (const char c : token) hash = stirred(hash, static_cast<unsigned char>(c));
    return hash;
}

/// Whether a student could have picked another word.
bool is_chosen_name(std::string_view token) {
    static const std::vector<std::string> words = split(
        "auto bool break case char class const constexpr continue default define delete do double else enum "
        "false float for if inline int long new nullptr pragma reinterpret_cast return short signed sizeof "
        "static static_cast struct switch template true typedef typename unroll unsigned using void volatile "
        "while size_t int32_t int64_t uint32_t uint64_t dim3 float2 float4 int2 int4 threadIdx blockIdx "
        "blockDim gridDim warpSize CUDA_CHECK INFINITY FLT_MAX min max fminf fmaxf fabsf fma fmaf sin sinf "
        "cos cosf sincosf sqrt sqrtf rsqrtf cbrtf pow powf exp expf exp2f log logf log2f ceil ceilf floorf",
        ' ');
    static const std::set<std::string_view> fixed(words.begin(), words.end());
    if (std::isalpha(static_cast<unsigned char>(token.front())) == 0 && token.front() != '_') return false;
    for (const std::string_view prefix : {"__", "cuda", "cublas", "atomic"}) {
        if (token.starts_with(prefix)) return false;
    }
    return !fixed.contains(token);
}

Term term_for(std::string_view token, bool chosen) {
    if (chosen || token.front() == '"') {
        const std::uint64_t kind = spelling_hash(chosen ? "name" : "\"");
        return {.exact = kind, .loose = kind};
    }
    const std::uint64_t hash = spelling_hash(token);
    if (std::isdigit(static_cast<unsigned char>(token.front())) != 0)
        return {.exact = hash, .loose = spelling_hash("0")};
    const bool optional = token == "const" || token == "constexpr" || token == "static" || token == "inline";
    return {.exact = hash, .loose = optional ? 0 : hash};
}

/// Cuts one file into passages. Braces are left out, since a copy may add them to any loop.
class PassageReader {
public:
    PassageReader(std::size_t file, std::vector<Passage>& passages) : file_(file), passages_(passages) {}

    /// Returns the number of terms that it read.
    std::size_t read(std::string_view text, std::size_t limit) {
        const char* counted_to = text.data();
        for (const std::string_view token : tokens_of(text)) {
            if (terms_ == limit) break;
            const auto breaks = std::count(counted_to, token.data(), '\n');
            counted_to = token.data();
            line_ += static_cast<int>(breaks);
            if (breaks > 0 && directive_ && previous_ != "\\") end_directive();
            take(token);
            previous_ = token;
        }
        end_passage();
        return terms_;
    }

private:
    void take(std::string_view token) {
        if (token == "#") {
            directive_ = true;
        } else if (token == "namespace" || (previous_ == "#" && token == "include")) {
            skipping_ = true;
        } else if (skipping_) {
            // A namespace's brace is not counted, so that its functions are passages like any other.
            skipping_ = directive_ || (token != "{" && token != ";");
        } else if (token == "{") {
            ++depth_;
        } else if (token == "}") {
            depth_ = std::max(0, depth_ - 1);
            if (depth_ == 0) end_passage();
        } else if (token == ";" && depth_ == 0) {
            // Reordering functions calls for prototypes, which say nothing new.
            if (previous_ == ")" && !assigns_) passage_.clear();
            end_passage();
        } else if (token != "std" && token != ":" && token != "\\") {
            add(token);
        }
    }

    void add(std::string_view token) {
        const bool chosen = is_chosen_name(token);
        Term term = term_for(token, chosen);
        term.file = file_;
        term.line = line_;
        // The x of threadIdx.x is not the variable x.
        if (chosen && previous_ != ".") {
            std::size_t& last = last_use_.try_emplace(token, terms_).first->second;
            term.back = terms_ - last;
            last = terms_;
        }
        assigns_ = assigns_ || token == "=";
        passage_.push_back(term);
        ++terms_;
    }

    void end_directive() {
        directive_ = skipping_ = false;
        if (depth_ == 0) end_passage();
    }

    void end_passage() {
        if (!passage_.empty()) passages_.push_back(passage_);
        passage_.clear();
        assigns_ = false;
    }

    std::size_t file_;
    std::vector<Passage>& passages_;
    Passage passage_;
    std::unordered_map<std::string_view, std::size_t> last_use_;
    std::string_view previous_;
    std::size_t terms_ = 0;
    int line_ = 1;
    int depth_ = 0;
    bool directive_ = false;
    bool skipping_ = false;
    bool assigns_ = false;
};

Phrase loose_phrase(const std::vector<std::uint64_t>& terms, std::size_t first, std::size_t length) {
    Phrase phrase = 2;
    for (std::size_t i = first; i < std::min(terms.size(), first + length); ++i)
        phrase = stirred(phrase, terms[i]);
    return phrase;
}

}  // namespace

std::vector<Passage> passages_of(const std::map<std::string, std::string>& files) {
    std::vector<Passage> passages;
    std::size_t file = 0;
    std::size_t left = 2 * most_terms_in_file;
    for (const auto& [name, text] : files)
        left -= PassageReader(file++, passages).read(text, std::min(left, most_terms_in_file));
    return passages;
}

Phrase exact_phrase(const Passage& passage, std::size_t first, std::size_t length) {
    Phrase phrase = 1;
    for (std::size_t i = first; i < std::min(passage.size(), first + length); ++i)
        phrase = stirred(phrase, passage[i].exact + (passage[i].back <= i - first ? passage[i].back : 0));
    return phrase;
}

std::vector<Phrase> all_phrases(const std::vector<Passage>& passages) {
    std::vector<Phrase> phrases;
    for (const Passage& passage : passages) {
        std::vector<std::uint64_t> loose;
        for (const Term& term : passage) {
            if (term.loose != 0) loose.push_back(term.loose);
        }
        // Short phrases outlast an edit nearby. Long ones tell a rare mixture of common statements.
        for (const std::size_t length : {4U, 10U, 24U}) {
            for (std::size_t i = 0; i == 0 || i + length <= passage.size(); ++i)
                phrases.push_back(exact_phrase(passage, i, length));
            for (std::size_t i = 0; i == 0 || i + length <= loose.size(); ++i)
                phrases.push_back(loose_phrase(loose, i, length));
        }
    }
    std::sort(phrases.begin(), phrases.end());
    phrases.erase(std::unique(phrases.begin(), phrases.end()), phrases.end());
    return phrases;
}

}  // namespace warplab
