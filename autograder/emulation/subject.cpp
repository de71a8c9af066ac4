#include "emulation/subject.hpp"

#include <fmt/format.h>

#include <set>

#include "emulation/allocations.hpp"
#include "emulation/declarations.hpp"
#include "system/text.hpp"
#include "system/tokens.hpp"

namespace warplab {
namespace {

using Indices = std::vector<std::int64_t>;

std::int64_t rounded_down(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

std::string in_brackets(const Indices& indices) {
    return fmt::format("[{}]", fmt::join(indices, "]["));
}

/// Only the address is known, so all but the first index are taken to be in range.
Indices indices_at(const DeclaredArray& array, std::int64_t offset) {
    Indices indices(array.extents.size());
    std::int64_t rest = rounded_down(offset, array.element_bytes);
    for (std::size_t i = indices.size(); i-- > 1;) {
        const std::int64_t outer = rounded_down(rest, array.extents[i]);
        indices[i] = rest - outer * array.extents[i];
        rest = outer;
    }
    indices[0] = rest;
    return indices;
}

/// The compiled code has no names for local arrays. This is the only one of that size that the line indexes.
std::optional<DeclaredArray> local_array_on(const Program& program, const Site& site, std::int64_t bytes) {
    constexpr std::size_t most_names = 8;
    const Tokens tokens = tokens_of(site.code);
    std::set<std::string_view> names;
    for (std::size_t i = 0; i + 1 < tokens.size() && names.size() < most_names; ++i) {
        if (tokens[i + 1] == "[" && is_word_character(tokens[i][0])) names.insert(tokens[i]);
    }
    std::optional<DeclaredArray> only;
    for (const std::string_view name : names) {
        const auto array = find_declaration(program.text, {name, site.line, bytes, true});
        if (array && only) return std::nullopt;
        if (array) only = array;
    }
    return only;
}

std::optional<DeclaredArray> declaration_of(const Json& subject, const Program& program,
                                            const Finding& finding) {
    if (finding.sites.empty() || finding.sites[0].file != program.shown || !subject.at("allocations").empty())
        return std::nullopt;
    const std::int64_t bytes = subject.at("bytes");
    if (subject.at("is_local").get<bool>()) return local_array_on(program, finding.sites[0], bytes);
    return find_declaration(program.text,
                            {subject.at("name").get<std::string>(), finding.sites[0].line, bytes});
}

std::string advice_from_shape(const DeclaredArray& array, const Indices& indices, const Json& subject) {
    const std::int64_t threads = subject.at("threads");
    const bool row_for_each_thread = subject.at("stride") == array.extents[1] * array.element_bytes;
    if (indices.size() == 2 && row_for_each_thread && threads > array.extents[0] &&
        threads <= array.extents[1]) {
        return fmt::format(
            "The first index runs over the block's {} threads, but only the second has room for them. "
            "Swap the two indices, or the two sizes in the declaration.",
            threads);
    }
    return fmt::format(
        "The indices must stay within {}. Compare each with the size in its place, and check their "
        "order.",
        in_brackets(array.extents));
}

}  // namespace

void describe_subject(const Json& subject, const Program& program, Finding& finding) {
    const std::int64_t offset = subject.at("offset");
    const std::int64_t width = std::max<std::int64_t>(subject.at("width").get<std::int64_t>(), 1);
    const std::string bytes = counted(subject.at("bytes"), "byte");
    std::string name = subject.at("name");
    if (name.empty()) name = name_of_allocation(program, subject.at("allocations"));
    const char* unnamed = subject.at("is_local").get<bool>() ? "a local array" : "an allocation";

    std::string array =
        name.empty() ? fmt::format("{} of {}", unnamed, bytes) : fmt::format("{}, which has {}", name, bytes);
    std::string element = fmt::format("element {}", rounded_down(offset, width));
    if (const auto declared = declaration_of(subject, program, finding)) {
        const Indices indices = indices_at(*declared, offset);
        array = fmt::format("the array {}{}, which has {}", declared->name, in_brackets(declared->extents),
                            bytes);
        element = declared->name + in_brackets(indices);
        if (indices.size() > 1 && subject.at("threads") != 0)
            finding.advice = advice_from_shape(*declared, indices, subject);
    } else if (!name.empty() && name.find(' ') == std::string::npos) {
        const bool is_scalar =
            subject.at("allocations").empty() && subject.at("bytes") == width && offset == 0;
        element = is_scalar ? name : name + in_brackets({rounded_down(offset, width)});
    }
    finding.detail = replace_all(replace_all(finding.detail, "{array}", array), "{element}", element);
}

}  // namespace warplab
