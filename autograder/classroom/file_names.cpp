#include "classroom/file_names.hpp"

#include <algorithm>
#include <array>

#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {

FileName read_name(const std::string& name) {
    static const Pattern marked(R"(^(.*?)(?: ?\(\d+\)| -? ?copy(?: \d+)?|-(\d{1,3}))*(\.\w+)$)");
    const std::string lower = replace_all(lower_case(name), "_", "-");
    const auto match = marked.find_in(lower);
    if (!match) return {lower};
    return {match->at(1) + match->at(3), match->at(2).empty() ? 0 : std::stoul(match->at(2))};
}

bool has_name(const SentFile& file, const std::string& name) {
    const std::string& own = file.arrival.path.back();
    return lower_case(own) == lower_case(name) ||
           read_name(own).plain == replace_all(lower_case(name), "_", "-");
}

bool in_folder(const SentFile& file, const std::string& folder) {
    const auto& path = file.arrival.path;
    return std::any_of(path.begin(), path.end() - 1,
                       [&](const auto& part) { return lower_case(part) == folder; });
}

bool is_of_kit(const SentFile& file) {
    const auto holds = [&](const char* folder) { return in_folder(file, folder); };
    if (holds("work")) return false;
    // The kit has no CUDA file of its own beside a lesson's text, so one that lies there is a student's.
    const bool is_cuda = lower_case(file.arrival.path.back()).ends_with(".cu") && !holds("benchmarks") &&
                         !holds("example") && !holds("tests");
    return std::ranges::any_of(std::array{"autograder", "solutions", "build", ".cache"}, holds) ||
           (!is_cuda && (holds("lessons") || holds("docs")));
}

bool may_hold_code(const SentFile& file) {
    static const Pattern no_answer(R"((\.(cuh|h|hpp|inc|bak|swp|orig|o|ptx|cubin|d)|~)$)");
    static const Pattern code(R"(\.cu(da)?\b|\.(rar|gz|xz|bz2|zst|ipynb)$|^(text|link|onlinetext)\.html$)");
    const std::string name = lower_case(file.arrival.path.back());
    return !no_answer.find_in(name) &&
           (!file.arrival.content.empty() || file.arrival.refused || code.find_in(name));
}

std::string plain_source(const SentFile& file) {
    return replace_all(std::string(without_byte_order_mark(file.arrival.content)), "\r\n", "\n");
}

}  // namespace warplab
