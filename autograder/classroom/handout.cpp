#include "classroom/handout.hpp"

#include <algorithm>

#include "check/estimate.hpp"
#include "course/calibration.hpp"
#include "course/yaml.hpp"
#include "lesson/registry.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

void add_files(FileTree& files, const fs::path& root, const fs::path& path) {
    const std::set<fs::path> withheld{"tests",          "benchmarks",   "example",    "__pycache__",
                                      "instructors.md", "isolation.md", "classes.md", "writing-a-lesson.md"};
    if (!fs::exists(root / path) || withheld.contains(path.filename()) ||
        path.filename().string().starts_with('.'))
        return;
    if (!fs::is_directory(root / path)) {
        files[path] = read_file(root / path);
        return;
    }
    for (const fs::path& entry : fs::directory_iterator(root / path)) {
        // Any CUDA file in a lesson's folder is an instructor's, and may be a solution.
        if (entry.extension() != ".cu" || path == "docs/traces")
            add_files(files, root, path / entry.filename());
    }
}

/// The other exercises stay in it, since their places give the numbers.
std::string trimmed_manifest(const Exercise& any, const std::vector<Exercise>& exercises, std::size_t hints) {
    YAML::Node manifest = YAML::Load(read_file(any.lesson_folder() / "lesson.yaml"));
    for (YAML::Node item : manifest["exercises"]) {
        const auto chosen = std::find_if(exercises.begin(), exercises.end(), [&](const Exercise& exercise) {
            return exercise.lesson == any.lesson && exercise.name == item["name"].as<std::string>();
        });
        std::vector<std::string> kept =
            chosen == exercises.end() ? std::vector<std::string>() : chosen->hints;
        kept.resize(std::min(kept.size(), hints));
        item["hints"] = kept;
    }
    return YAML::Dump(manifest) + "\n";
}

/// A link to something that the handout lacks, such as another lesson or a solution, becomes its words.
std::string without_dead_links(const fs::path& page, const FileTree& files) {
    static const Pattern link(R"(\[([^\]\[]*)\]\(([\w./-]+)(?:#[\w-]*)?\))");
    std::string text = files.at(page);
    for (std::size_t end = 0; (end = text.find("](", end)) != std::string::npos; ++end) {
        const std::size_t start = text.rfind('[', end);
        if (start == std::string::npos) continue;
        const std::string whole = text.substr(start, text.find(')', end) + 1 - start);
        const auto match = link.find_in(whole);
        if (!match || match->at(0) != whole || match->at(2).find_first_of("./") == std::string::npos)
            continue;
        const fs::path target = (page.parent_path() / match->at(2)).lexically_normal();
        const auto first = files.lower_bound(target);
        if (first != files.end() && first->first.string().starts_with(target.string())) continue;
        text.replace(start, whole.size(), match->at(1));
        end = start;
    }
    return text;
}

std::string readme_for(const CourseFile& settings, const std::vector<Exercise>& exercises) {
    std::string rows;
    for (const Exercise& exercise : exercises) {
        rows += fmt::format("| [{} {}](lessons/{}/README.md) | `work/{}` | {:g} |\n", exercise.number,
                            exercise.name, exercise.lesson, exercise.file.string(), exercise.points);
    }
    for (const Part& part : settings.parts)
        rows += fmt::format("| {} | Marked by your instructor | {:g} |\n", part.name, part.points);
    return fmt::format(R"(# {}

Read an exercise's lesson, edit its file, and check it. You need Linux or WSL2; a GPU is optional.

```sh
./warplab next     # sets itself up, and names the file to edit
./warplab watch    # checks it each time that you save
```

| Exercise | Your file | Points |
|---|---|--:|
{}
Hand in the files in `work/`, under the names that they have. `course.yaml` holds the scoring.
See also [set-up](docs/setup.md) and [how a file is graded](docs/grading.md).
)",
                       settings.title, rows);
}

/// The calibration file, and with a card the solutions' estimates too: they set the bars where no solution
/// is.
std::string calibration_for(const CourseFile& settings, const std::vector<Exercise>& exercises) {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "calibration.json";
    if (fs::exists(settings.calibration)) write_file(file, read_file(settings.calibration));
    for (const Exercise& exercise : exercises) {
        if (!exercise.card || !exercise.speed) continue;
        const Problem& problem = lesson_code(exercise.lesson).problems.at(exercise.name);
        if (const auto time = reference_estimate({emulator_backend(), exercise, problem, {}, Random(0)}))
            record_calibration(file, calibration_name(*exercise.card), exercise, *time);
    }
    return fs::exists(file) ? read_file(file) : "";
}

}  // namespace

FileTree handout_files(const CourseFile& settings, const std::vector<Exercise>& exercises,
                       std::size_t hints) {
    FileTree files;
    for (const char* path :
         {"warplab", "CMakeLists.txt", "LICENSE", "environment.yml", ".devcontainer/devcontainer.json",
          "cmake", "autograder", "docs", "datasets", "lessons/CMakeLists.txt", "lessons/common"})
        add_files(files, kit_root(), path);
    for (const Exercise& exercise : exercises) {
        files["starter" / exercise.file] = read_file(exercise.starter());
        const fs::path lesson = fs::path("lessons") / exercise.lesson;
        if (files.contains(lesson / "lesson.yaml")) continue;
        add_files(files, exercise.root, lesson);
        files[lesson / "lesson.yaml"] = trimmed_manifest(exercise, exercises, hints);
    }
    files["course.yaml"] = public_course_file(settings.title, exercises);
    if (settings.card) {
        files["card.yaml"] = read_file(settings.card->file);
        files["course.yaml"] += "card: card.yaml\n";
    }
    if (const std::string calibration = calibration_for(settings, exercises); !calibration.empty()) {
        files["calibration.json"] = calibration;
        files["course.yaml"] += "calibration: calibration.json\n";
    }
    files["README.md"] = readme_for(settings, exercises);
    files[".gitignore"] = "/build/\n";
    for (auto& [path, content] : files) {
        if (path.extension() == ".md") content = without_dead_links(path, files);
    }
    return files;
}

std::vector<std::string> giveaways(const std::vector<Exercise>& exercises) {
    std::vector<std::string> sentences;
    for (const Exercise& later : exercises) {
        for (const Exercise& earlier : exercises) {
            if (earlier.lesson != later.lesson ||
                std::count(later.reveals.begin(), later.reveals.end(), earlier.name) == 0)
                continue;
            sentences.push_back(
                fmt::format("The starter of {} gives away much of {}.", later.number, earlier.number));
        }
    }
    return sentences;
}

void write_tree(const fs::path& folder, const FileTree& files) {
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw InputError(folder.string() + " is in use. Name a new or empty folder.");
    for (const auto& [path, content] : files) {
        fs::create_directories((folder / path).parent_path());
        write_file(folder / path, content);
        if (content.starts_with("#!")) fs::permissions(folder / path, fs::perms(0111), fs::perm_options::add);
    }
}

}  // namespace warplab
