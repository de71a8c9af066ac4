#include "application.hpp"

#include "calls.hpp"
#include "pictures.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace warplab::knn_lesson {
namespace {

constexpr double most_pairs = 1e11;  // Minutes on a CPU, if lambda is so small that nothing can be pruned.

void check_options(const Job& job) {
    const auto require = [&](const std::string& name, double low, double high) {
        if (job.number(name) >= low && job.number(name) <= high) return;
        throw InputError(fmt::format("--{} must be from {:g} to {:g}", name, low, high));
    };
    require("k", 1, knn_max_k);
    require("lambda", 0, greatest_lambda);
    require("window-rows", 1, most_window_rows);
    require("train-percent", 1, 100);
}

void check_window(const KnnProblem& p) {
    const int window = p.window_rows * p.cols;
    if (window > largest_window || static_cast<double>(window) * pixels_of(p) > most_pairs) {
        throw InputError(
            fmt::format("a window of {} pixels is too large. The limits are {}, and 10^11 for its product "
                        "with the image's "
                        "{} pixels. Lower --window-rows",
                        with_commas(window), with_commas(largest_window), with_commas(pixels_of(p))));
    }
    if (fewest_candidates(p) < p.k) {
        throw InputError(fmt::format("the first pixel has {}, too few for --k {}. {}",
                                     counted(fewest_candidates(p), "candidate"), p.k,
                                     p.k < pixels_of(p) ? "Lower --k or raise --window-rows"
                                                        : "The image must have more pixels than that"));
    }
}

std::vector<std::string> chosen_bands(const Job& job) {
    if (!job.has("columns")) return {};
    std::vector<std::string> names = split(job.text("columns"), ',');
    for (std::string& name : names) name = std::string(trim(name));
    return names;
}

/// The classifier's labels and the filter's.
struct Maps {
    std::vector<int> before;
    std::vector<int> after;
};

Maps filter_scene(const Job& job, const KnnProblem& p, const Scene& scene,
                  const std::vector<bool>& training) {
    Call call = search_call(
        {p, std::vector<float>(scene.guide.begin(), scene.guide.end()), classify(scene, training)});
    job.compute("pruned-search", call);
    const std::span<const int> neighbours = neighbours_of(call);
    const std::span<const float> probabilities = call.input<float>("probabilities");
    Maps maps;
    for (int pixel = 0; pixel < pixels_of(p); ++pixel) {
        maps.before.push_back(Ballot(p, {&pixel, 1}, probabilities).winner());
        maps.after.push_back(Ballot(p, row_of(neighbours, pixel, p.k), probabilities).winner());
    }
    return maps;
}

/// The labelled pixels that the classifier has not seen.
std::vector<std::size_t> held_out_pixels(const Scene& scene, const std::vector<bool>& training) {
    std::vector<std::size_t> pixels;
    for (std::size_t i = 0; i < training.size(); ++i) {
        if (scene.truth[i] != unlabelled && !training[i]) pixels.push_back(i);
    }
    return pixels;
}

std::string accuracy(const Scene& scene, const std::vector<std::size_t>& pixels,
                     const std::vector<int>& labels) {
    const auto right = std::count_if(pixels.begin(), pixels.end(),
                                     [&](std::size_t i) { return labels[i] == scene.truth[i]; });
    return fmt::format("{:.1f}%", 100 * static_cast<double>(right) / static_cast<double>(pixels.size()));
}

Column column_of(const std::string& name, const Scene& scene, const std::vector<int>& labels) {
    Column column{name};
    for (const int pixel : scene.pixel_of_row) column.values.push_back(scene.codes[labels[pixel]]);
    return column;
}

std::string run(const Job& job) {
    check_options(job);
    const Table table = Table::read(job.has("input") ? fs::path(job.text("input")) : indian_pines_file());
    const Scene scene = read_scene(table, chosen_bands(job), job.has("guide") ? job.text("guide") : "");
    const KnnProblem p{scene.rows,
                       scene.cols,
                       scene.classes(),
                       static_cast<int>(job.number("k")),
                       static_cast<int>(job.number("window-rows")),
                       static_cast<float>(job.number("lambda"))};
    check_window(p);
    const std::vector<bool> training = choose_training(scene, static_cast<int>(job.number("train-percent")));
    const Maps maps = filter_scene(job, p, scene, training);

    const std::string settings =
        fmt::format("k = {}, lambda = {:g}, {}", p.k, p.lambda, counted(p.window_rows, "window row"));
    const auto examples = static_cast<std::size_t>(std::count(training.begin(), training.end(), true));
    std::vector<std::string> lines{
        fmt::format("Classified {} x {} pixels into {} from {}, trained on {}.", p.rows, p.cols,
                    counted(p.classes, "class", "classes"), counted(scene.bands.size(), "band"),
                    counted(examples, "label")),
        fmt::format("Filtered with {}, and {} scaled to 0-1 as the guide.", settings, scene.guide_name)};
    std::vector<Panel> panels{{"Known labels", scene.truth}, {"Before", maps.before}, {"After", maps.after}};
    if (const std::vector<std::size_t> held_out = held_out_pixels(scene, training); held_out.empty()) {
        lines.emplace_back("No accuracy is given, because every label was used for training.");
    } else {
        const std::string before = accuracy(scene, held_out, maps.before);
        const std::string after = accuracy(scene, held_out, maps.after);
        lines.push_back(fmt::format("Accuracy on {}: {} before the filter, {} after.",
                                    counted(held_out.size(), "held-out label"), before, after));
        panels[1].title += ": " + before + " right";
        panels[2].title += ": " + after + " right";
    }
    if (job.has("output")) {
        write_table(job.text("output"), table,
                    {column_of("unfiltered", scene, maps.before), column_of("label", scene, maps.after)});
        lines.push_back(fmt::format("Wrote {} to {}.", counted(table.rows(), "row"), job.text("output")));
    }
    if (job.has("picture")) {
        write_png(job.text("picture"), draw_panels(scene, panels, "KNN filter: " + settings));
        lines.push_back(fmt::format("Drew {}.", job.text("picture")));
    }
    return join(lines, "\n") + "\n";
}

}  // namespace

Application application() {
    using Kind = Option::Kind;
    return {
        "Classifies the pixels of an image, and cleans up the map. Limits: 16 classes, 8,192 pixels a side, "
        "2^22 in the image, 2^16 in a window, and 10^11 for the product of those two.",
        {{"input", Kind::input_file,
          "CSV file of pixels: row, col, bands, and class with 0 for no label (default: Indian Pines)"},
         {"columns", Kind::text, "The bands that the classifier sees, as A,B (default: all)"},
         {"guide", Kind::text, "The column that guides the filter, scaled to 0-1 (default: the first band)"},
         {"k", Kind::count, "The neighbours that vote, from 1 to 64", "40"},
         {"lambda", Kind::number, "What a step of one pixel weighs beside the guide, from 0 to 1000", "1"},
         {"window-rows", Kind::count, "The height of the search window, from 1 to 256", "14"},
         {"train-percent", Kind::count, "The share of each class's labels that trains the classifier", "10"},
         {"output", Kind::output_file, "CSV file to write: each row, its unfiltered class, then its label"},
         {"picture", Kind::output_file, "PNG file to write: the known labels, and the map before and after"}},
        run,
        {"pruned-search"}};
}

}  // namespace warplab::knn_lesson
