#include "application.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "clustering.hpp"
#include "dbscan.hpp"
#include "lesson/random.hpp"
#include "picture.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"
#include "table/table.hpp"

namespace warplab::dbscan_lesson {
namespace {

constexpr std::size_t most_rows = 1 << 24;
constexpr std::size_t most_rows_for_all_pairs = 1 << 18;  // Exercise 5.1 has no index.
constexpr double most_neighbour_pairs = 1e11;             // Minutes on a CPU.
constexpr double most_magnitude = 1e100;
constexpr double widest_spread = 5e8;  // In units of eps. It keeps scaled coordinates within the contract.

using Lines = std::vector<std::string>;

struct Settings {
    double eps = 0;
    int min_points = 0;
};

Settings read_settings(const Job& job) {
    if (job.has("input") && !job.has("eps")) {
        throw InputError(
            "--eps is missing: give the distance, in the columns' own units, within which two rows are "
            "neighbours");
    }
    const double eps = job.has("eps") ? job.number("eps") : 2;
    if (eps < 1 / most_magnitude || eps > most_magnitude)
        throw InputError("--eps must be above 0: from 1e-100 to 1e100");
    const int usual_min_points = job.has("input") ? 4 : 6;
    return {eps, job.has("min-points") ? static_cast<int>(job.number("min-points")) : usual_min_points};
}

std::vector<Column> read_columns(const Job& job, const Table& table) {
    if (table.rows() > most_rows) {
        throw InputError(fmt::format("{} are too many. The limit is {}.", counted(table.rows(), "row"),
                                     with_commas(most_rows)));
    }
    const Lines names = job.has("columns") ? split(job.text("columns"), ',') : table.names();
    if (names.empty() || names.size() > dbscan_max_dims) {
        throw InputError(fmt::format("{} cannot be clustered. Choose 1 to {} with --columns A,B.",
                                     counted(names.size(), "column"), dbscan_max_dims));
    }
    std::vector<Column> columns;
    for (const std::string& name : names) {
        const std::size_t index = table.column(trim(name));
        const std::string& own_name = table.names()[index];
        if (std::any_of(columns.begin(), columns.end(),
                        [&](const Column& c) { return c.name == own_name; })) {
            throw InputError(fmt::format("--columns names \"{}\" twice", own_name));
        }
        columns.push_back({own_name, table.numbers(index)});
    }
    return columns;
}

/// One of the values themselves, so that whole numbers stay whole when it is subtracted. A mean would move
/// pairs that lie exactly at eps to either side of it.
double middle_value(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// Centres the points, and scales them by the power of two that puts eps between 1 and 2.
Cloud to_cloud(const std::vector<Column>& columns, Settings settings, Lines& lines) {
    const double scale = std::ldexp(1, -std::ilogb(settings.eps));
    const std::size_t dims = columns.size();
    Cloud cloud{std::vector<float>(columns.front().values.size() * dims), dims,
                static_cast<float>(settings.eps * scale), settings.min_points};
    for (std::size_t d = 0; d < dims; ++d) {
        const Column& column = columns[d];
        const double centre = middle_value(column.values);
        double worst = 0;
        for (std::size_t i = 0; i < column.values.size(); ++i) {
            const double offset = column.values[i] - centre;
            if (std::abs(offset) > widest_spread * settings.eps) {
                throw InputError(
                    fmt::format("\"{}\" holds {:g}, which is over {:g} times eps from its median, and too "
                                "far for float32. "
                                "Raise --eps, or remove such rows.",
                                column.name, column.values[i], widest_spread));
            }
            const auto rounded = static_cast<float>(offset * scale);
            worst = std::max(worst, std::abs(rounded / scale - offset));
            cloud.points[i * dims + d] = rounded;
        }
        if (worst <= 1e-3 * settings.eps) continue;
        lines.push_back(fmt::format(
            "Warning: float32 moves some values of \"{}\" by {:.2g}, which can change who is within eps. "
            "Cluster distant regions separately.",
            column.name, worst));
    }
    return cloud;
}

/// No index helps when nearly all rows are neighbours. A sample of the pairs shows that at once.
void check_density(const Inputs& inputs) {
    constexpr int samples = 100'000;
    const auto n = static_cast<double>(inputs.count());
    if (n * n <= most_neighbour_pairs) return;
    Random random(0);
    double near = 0;
    for (int k = 0; k < samples; ++k) {
        const std::size_t i = random.below(inputs.count());
        if (inputs.squared_distance(i, random.below(inputs.count())) <= inputs.eps_squared()) ++near;
    }
    const double each = n * near / samples;
    if (n * each <= most_neighbour_pairs) return;
    throw InputError(
        fmt::format("At this eps a row has about {} neighbours, and the limit is {:g} for all rows together. "
                    "Lower --eps, "
                    "or use fewer rows.",
                    figure(each), most_neighbour_pairs));
}

std::size_t count_cores(const Job& job, const Cloud& cloud) {
    if (cloud.view().count() > most_rows_for_all_pairs) {
        const std::vector<std::uint8_t> flags = core_oracle(cloud.view());
        return std::count(flags.begin(), flags.end(), 1);
    }
    Call call = make_call(Output::is_core, cloud);
    job.compute("core-points", call);
    const std::span<const std::uint8_t> flags = call.output<std::uint8_t>("is_core");
    return std::count(flags.begin(), flags.end(), 1);
}

/// Clusters are numbered from 0, in the order of their first rows.
std::vector<int> find_labels(const Job& job, const Cloud& cloud) {
    Call call = make_call(Output::labels, cloud);
    job.compute("index", call);
    std::unordered_map<int, int> numbers;
    std::vector<int> labels;
    for (const int id : call.output<int>("labels")) {
        const auto next = static_cast<int>(numbers.size());
        labels.push_back(id == dbscan_noise ? id : numbers.try_emplace(id, next).first->second);
    }
    return labels;
}

/// The first two columns, or a single one against the row's number.
Image draw_columns(std::vector<Column> columns, const std::vector<int>& labels, const std::string& title) {
    if (columns.size() == 1) {
        columns.push_back({"row", std::vector<double>(labels.size())});
        std::iota(columns[1].values.begin(), columns[1].values.end(), 1);
    }
    return draw_clusters({title, columns[0].name, columns[1].name}, columns[0].values, columns[1].values,
                         labels);
}

std::string run(const Job& job) {
    const Settings settings = read_settings(job);
    const Table table =
        Table::read(job.has("input") ? fs::path(job.text("input")) : dataset("deep_field.csv"));
    std::vector<Column> columns = read_columns(job, table);
    Lines names;
    for (const Column& column : columns) names.push_back(column.name);
    Lines lines{fmt::format("Clustered {} over {} with eps {} and min_points {}.",
                            counted(table.rows(), "row"), join(names, ", "), settings.eps,
                            settings.min_points)};
    const Cloud cloud = to_cloud(columns, settings, lines);
    check_density(cloud.view());

    const std::vector<int> labels = find_labels(job, cloud);
    const std::size_t cores = count_cores(job, cloud);
    const std::size_t noise = std::count(labels.begin(), labels.end(), dbscan_noise);
    const std::string clusters = counted(*std::max_element(labels.begin(), labels.end()) + 1, "cluster");
    lines.push_back(fmt::format("{}: {} core, {} border and {} noise points.", clusters, with_commas(cores),
                                with_commas(labels.size() - cores - noise), with_commas(noise)));
    if (job.has("output")) {
        write_table(job.text("output"), table, {{"label", {labels.begin(), labels.end()}}});
        lines.push_back(fmt::format("Wrote {} to {}.", counted(labels.size(), "row"), job.text("output")));
    }
    if (job.has("picture")) {
        const std::string title = fmt::format("DBSCAN: {}, and noise in grey", clusters);
        write_png(job.text("picture"), draw_columns(std::move(columns), labels, title));
        lines.push_back(fmt::format("Drew {}.", job.text("picture")));
    }
    return join(lines, "\n") + "\n";
}

}  // namespace

Application application() {
    using Kind = Option::Kind;
    return {
        "Finds dense clusters among the rows of a table. Limits: 16 columns, 2^24 rows, and 10^11 pairs of "
        "neighbours.",
        {{"input", Kind::input_file, "CSV file with a point in each row (default: the deep field)"},
         {"columns", Kind::text, "The coordinates, as A,B (default: all columns)"},
         {"eps", Kind::number, "Rows at most this far apart are neighbours (2 for the deep field)"},
         {"min-points", Kind::count,
          "The neighbours that make a core point, itself included (default: 4, and 6 for the deep field)"},
         {"output", Kind::output_file, "CSV file to write: each row, then its label. Noise is -1"},
         {"picture", Kind::output_file, "PNG file to write: the clusters over the first two columns"}},
        run,
        {"core-points", "index"}};
}

}  // namespace warplab::dbscan_lesson
