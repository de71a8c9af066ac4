#include "application.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "calls.hpp"
#include "picture/plot.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"
#include "system/text.hpp"
#include "table/table.hpp"

namespace warplab::melting_lesson {
namespace {

// They are not the options' own defaults, because --input must be able to tell that neither was given.
constexpr std::size_t default_layers = 10'000;
constexpr double default_temperature = 300;

constexpr std::size_t most_layers = 100'000'000;
constexpr std::size_t most_output_rows = 1'000'000;
constexpr double hottest = iron_ore.ambient - 1;

bool is_allowed(double temperature) {
    return temperature >= 0 && temperature <= hottest;
}

InputError bad_temperature(const std::string& where, double temperature) {
    return InputError(fmt::format(
        "{} is {}. Give kelvins from 0 to {}: a layer must be colder than its surroundings, at {} K.", where,
        temperature, hottest, iron_ore.ambient));
}

std::optional<Table> read_input(const Job& job) {
    if (!job.has("input")) return std::nullopt;
    for (const char* option : {"layers", "temperature"}) {
        if (!job.has(option)) continue;
        throw InputError(fmt::format(
            "--input gives the layers and their temperatures, a row for each. Leave out --{}.", option));
    }
    return Table::read(job.text("input"));
}

std::size_t count_layers(const Job& job, const std::optional<Table>& table) {
    std::size_t layers = default_layers;
    if (job.has("layers")) layers = static_cast<std::size_t>(job.number("layers"));
    if (table) layers = table->rows();
    if (layers > most_layers) {
        throw InputError(fmt::format("{} are too many. The limit is {}.", counted(layers, "layer"),
                                     with_commas(most_layers)));
    }
    if (job.has("output") && layers > most_output_rows) {
        throw InputError(
            fmt::format("--output writes a row for each layer, and at most {}. Use fewer layers, or "
                        "leave it out.",
                        with_commas(most_output_rows)));
    }
    return layers;
}

std::vector<float> constant_temperatures(const Job& job, std::size_t layers) {
    const double kelvins = job.has("temperature") ? job.number("temperature") : default_temperature;
    if (!is_allowed(kelvins)) throw bad_temperature("--temperature", kelvins);
    std::vector<float> temperature(layers, static_cast<float>(kelvins));
    return temperature;
}

std::vector<float> listed_temperatures(const Table& table) {
    const std::vector<double> kelvins = table.numbers(table.column("temperature"));
    const auto bad = std::find_if_not(kelvins.begin(), kelvins.end(), is_allowed);
    if (bad != kelvins.end()) {
        throw bad_temperature(fmt::format("{}: the temperature in row {} below the header",
                                          display_path(table.file()), bad - kelvins.begin() + 1),
                              *bad);
    }
    return {kelvins.begin(), kelvins.end()};
}

/// In metres, once so many layers are gone.
double radius_left(std::size_t gone, std::size_t layers) {
    return iron_ore.radius * static_cast<double>(layers - gone) / static_cast<double>(layers);
}

void write_layers(const fs::path& file, const std::optional<Table>& table, const Call& melted,
                  std::span<const double> elapsed) {
    const auto temperature = melted.input<float>("temperature");
    const auto seconds = melted.output<float>("seconds");
    std::vector<double> radii(elapsed.size());
    for (std::size_t i = 0; i < radii.size(); ++i) radii[i] = radius_left(i + 1, radii.size());
    std::vector<Column> columns{{"seconds", {seconds.begin(), seconds.end()}},
                                {"elapsed", {elapsed.begin(), elapsed.end()}},
                                {"radius_left", radii}};
    if (table) {
        write_table(file, *table, columns);
    } else {
        columns.insert(columns.begin(), Column{"temperature", {temperature.begin(), temperature.end()}});
        write_table(file, columns);
    }
}

Chart front_chart(std::span<const double> elapsed) {
    const std::size_t layers = elapsed.size();
    const std::size_t steps = std::min<std::size_t>(layers, 2000);  // More than the picture has columns.
    Series front;
    for (std::size_t step = 0; step <= steps; ++step) {
        const std::size_t gone = layers * step / steps;
        front.x.push_back(gone == 0 ? 0 : elapsed[gone - 1]);
        front.y.push_back(1000 * radius_left(gone, layers));
    }
    return {{"A ball of iron ore melts", "Time (s)", "Radius left (mm)"}, {front}};
}

std::string run(const Job& job) {
    const std::optional<Table> table = read_input(job);
    const std::size_t layers = count_layers(job, table);
    Call melted =
        melt_call(iron_ore, table ? listed_temperatures(*table) : constant_temperatures(job, layers));
    job.compute("reduction", melted);

    if (job.has("output") || job.has("picture")) {
        const auto seconds = melted.output<float>("seconds");
        Call front = melt_front_call({seconds.begin(), seconds.end()});
        job.compute("scan", front);
        const auto elapsed = front.output<double>("elapsed");
        if (job.has("output")) write_layers(job.text("output"), table, melted, elapsed);
        if (job.has("picture")) write_png(job.text("picture"), draw(front_chart(elapsed)));
    }
    return fmt::format("A ball of iron ore with a radius of {} m, in {}, melts in {:.6g} s.\n",
                       iron_ore.radius, counted(layers, "layer"), melted.output<double>("total")[0]);
}

}  // namespace

Application application() {
    using Kind = Option::Kind;
    return {"Melt a ball of iron ore layer by layer",
            {{"layers", Kind::count,
              fmt::format("How many layers, up to {} (default {})", with_commas(most_layers),
                          with_commas(default_layers))},
             {"temperature", Kind::number,
              fmt::format("The temperature of every layer, in kelvins (default {})", default_temperature)},
             {"input", Kind::input_file,
              "Instead of those two: a CSV file with a temperature column and a row for each layer, "
              "outermost first"},
             {"output", Kind::output_file,
              "A CSV file for each layer's seconds, elapsed and radius_left (in metres)"},
             {"picture", Kind::output_file, "A PNG file for the radius left against time"}},
            run,
            {"reduction", "scan"}};
}

}  // namespace warplab::melting_lesson
