#include "classroom/similarity_page.hpp"

#include <fmt/format.h>

#include "classroom/html.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string compared_row(int number, std::string_view line, bool same) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    return fmt::format("<tr{}><td>{}</td><td>{}</td><td>{}</td></tr>\n", same ? R"( class="same")" : "",
                       number, same ? "=" : "", html::text(line));
}

std::string compared_side(const Student& student, std::size_t exercise, const MatchingLines& lines) {
    // Fifty huge files would make a page that no browser opens. A row's markup counts too.
    constexpr std::size_t row_bytes = 50;
    std::size_t bytes_left = 100'000;
    std::string side = "<div>";
    for (const auto& [name, source] : student.work[exercise].files) {
        side += fmt::format("<table class=\"code\"><caption>{}: {}</caption>\n", html::text(student.name),
                            html::text(name));
        const auto matching = lines.find(name);
        int number = 0;
        for (const std::string& line : split(source, '\n')) {
            if (line.size() + row_bytes > bytes_left)
                return side + "</table><p class=\"faint\">The rest is too long to show.</p></div>";
            bytes_left -= line.size() + row_bytes;
            ++number;
            side += compared_row(number, line, matching != lines.end() && matching->second.contains(number));
        }
        side += "</table>\n";
    }
    return side + "</div>";
}

}  // namespace

std::string similarity_section(const Class& graded, const std::vector<SimilarPair>& pairs) {
    std::string section = "<h2>Similar pairs</h2>\n";
    if (pairs.empty()) return section + "<p>No two students have much rare code in common.</p>\n";
    section +=
        "<p>This list changes no score, and likeness is no proof of copying.</p>\n"
        "<p class=\"faint\">The share leaves out the starter, and counts rare code most. "
        "Lines marked = match the other side.</p>\n";
    for (const SimilarPair& pair : pairs) {
        const Student& first = graded.students[pair.first];
        const Student& second = graded.students[pair.second];
        const Exercise& exercise = graded.exercises[pair.exercise];
        section += fmt::format(
            "<details><summary>{} and {}, {} {}: {:.0f}% alike</summary>\n"
            "<div class=\"sides\">{}{}</div></details>\n",
            html::text(first.name), html::text(second.name), html::text(exercise.number),
            html::text(exercise.name), 100 * pair.share,
            compared_side(first, pair.exercise, pair.first_lines),
            compared_side(second, pair.exercise, pair.second_lines));
    }
    return section;
}

}  // namespace warplab
