#include "classroom/guessing.hpp"

#include "classroom/spelling.hpp"
#include "system/pattern.hpp"

namespace warplab {

Guess guess_exercises(const SentFile& file, const std::vector<Exercise>& all) {
    const std::string name = letters_of(file.arrival.path.back());
    const std::string& text = file.arrival.content;
    Guess by_function{{}, "it has the exercise's function"};
    const Exercise* by_name = nullptr;
    bool name_confirmed = false;
    for (const Exercise& exercise : all) {
        const bool defines = text.find(exercise.entry) != std::string::npos &&
                             Pattern("^[^/;]*\\b" + exercise.entry + " *\\(").occurs_in_a_line_of(text);
        if (defines) by_function.exercises.push_back(exercise.number);
        if (name.find(letters_of(exercise.name)) == std::string::npos) continue;
        // "tiles" is part of "shared-tiles", and two lessons may share a name.
        if (by_name == nullptr ||
            std::pair(defines, exercise.name.size()) > std::pair(name_confirmed, by_name->name.size())) {
            by_name = &exercise;
            name_confirmed = defines;
        }
    }
    if (by_name == nullptr || (!name_confirmed && !by_function.exercises.empty())) return by_function;
    return {{by_name->number}, "its name is close to " + by_name->file.filename().string()};
}

}  // namespace warplab
