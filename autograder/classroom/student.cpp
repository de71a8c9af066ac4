#include "classroom/student.hpp"

#include <fmt/format.h>

#include <cmath>

#include "system/text.hpp"

namespace warplab {

std::vector<Part> Class::items() const {
    std::vector<Part> all;
    all.reserve(exercises.size() + parts.size());
    for (const Exercise& exercise : exercises) all.push_back({exercise.number, exercise.points});
    all.insert(all.end(), parts.begin(), parts.end());
    return all;
}

double Class::full_marks() const {
    double sum = 0;
    for (const Part& item : items()) sum += item.points;
    return sum;
}

std::string score_text(const std::optional<double>& score) {
    return score ? fmt::format("{:.10g}", *score) : "";
}

std::string mark_text(const Mark& mark) {
    return mark.excused ? "EX" : score_text(mark.score);
}

std::string lateness_text(const Student& student) {
    if (!student.late) return "";
    if (!student.days_late) return "Late";
    auto seconds = static_cast<std::size_t>(std::llround(*student.days_late * 86400));
    std::string text = "Late by";
    for (const auto& [unit, length] :
         {std::pair{"day", 86400U}, {"hour", 3600U}, {"minute", 60U}, {"second", 1U}}) {
        if (seconds >= length) text += " " + counted(seconds / length, unit);
        seconds %= length;
    }
    return text;
}

}  // namespace warplab
