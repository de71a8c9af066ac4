#include "application.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "cases.hpp"
#include "oracle.hpp"
#include "picture/plot.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"
#include "system/text.hpp"
#include "table/table.hpp"

namespace warplab::vector_lesson {
namespace {

struct Inputs {
    std::vector<double> a;
    std::vector<double> b;
};

/// Products from -8 to 8: two and a half periods.
Inputs sweep() {
    Inputs inputs;
    for (int step = -512; step <= 512; ++step) inputs.a.push_back(step / 128.0);
    inputs.b.assign(inputs.a.size(), 2);
    return inputs;
}

std::vector<double> read_column(const Table& table, const char* name) {
    std::vector<double> values = table.numbers(table.column(name));
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (std::abs(values[row]) <= max_magnitude) continue;
        throw InputError(
            fmt::format("{0}: {1} is {2} in data row {3}, but it must lie between -{4} and {4}. "
                        "Float32 holds larger angles too coarsely.",
                        display_path(table.file()), name, values[row], with_commas(row + 1), max_magnitude));
    }
    return values;
}

int read_terms(const Job& job) {
    const auto terms = static_cast<int>(job.number("terms"));
    if (terms > max_terms)
        throw InputError(fmt::format("--terms is {}, but the most is {}.", terms, max_terms));
    return terms;
}

std::vector<double> compute(const Job& job, const Inputs& inputs, int terms) {
    Call call = make_call(std::vector<float>(inputs.a.begin(), inputs.a.end()),
                          std::vector<float>(inputs.b.begin(), inputs.b.end()), terms, Place::device);
    job.compute("less-work", call);
    const auto c = call.output<float>("c");
    return {c.begin(), c.end()};
}

Chart chart(const std::vector<double>& x, const std::vector<double>& c, int terms, bool is_sweep) {
    Chart result{{"The sum of sin(j + x) over " + counted(terms, "term"), "x = a * b", "c"}, {}};
    result.series.push_back({"the sum", x, c, is_sweep ? Series::Style::line : Series::Style::dots});
    if (!is_sweep) return result;
    for (int j = 1; j <= std::min(terms, 2); ++j) {
        Series term{fmt::format("sin({} + x)", j), x, x};
        std::transform(x.begin(), x.end(), term.y.begin(), sum_of_sines(j, j));
        result.series.push_back(std::move(term));
    }
    return result;
}

std::string summary(const std::vector<double>& x, const std::vector<double>& c, int terms) {
    const Wave exact = sum_of_sines(1, terms);
    double error = 0;
    for (std::size_t i = 0; i < x.size(); ++i) error = std::max(error, std::abs(c[i] - exact(x[i])));
    const auto [low, high] = std::minmax_element(c.begin(), c.end());
    return fmt::format(
        "Summed {} for {}: c runs from {:.6g} to {:.6g}.\nLargest difference from float64: {:.2g}\n",
        counted(terms, "term"), counted(c.size(), "element"), *low, *high, error);
}

std::string run(const Job& job) {
    const int terms = read_terms(job);
    const auto table = job.has("input") ? std::optional(Table::read(job.text("input"))) : std::nullopt;
    const Inputs inputs = table ? Inputs{read_column(*table, "a"), read_column(*table, "b")} : sweep();
    const std::vector<double> c = compute(job, inputs, terms);
    std::vector<double> x(c.size());
    std::transform(inputs.a.begin(), inputs.a.end(), inputs.b.begin(), x.begin(), std::multiplies());

    if (job.has("output") && table) {
        write_table(job.text("output"), *table, {{"c", c}});
    } else if (job.has("output")) {
        write_table(job.text("output"), {{"a", inputs.a}, {"b", inputs.b}, {"c", c}});
    }
    if (job.has("picture")) write_png(job.text("picture"), draw(chart(x, c, terms, !table)));
    return summary(x, c, terms);
}

}  // namespace

Application application() {
    using Kind = Option::Kind;
    return {
        "Sums sin(j + a * b) over j, for each row of a table",
        {
            {"input", Kind::input_file,
             "A CSV file with columns a and b. Without it, a * b sweeps from -8 to 8"},
            {"terms", Kind::count, fmt::format("How many sines to add, up to {}", max_terms), "100"},
            {"output", Kind::output_file, "A CSV file to write: the input's columns, and c"},
            {"picture", Kind::output_file, "A PNG file to write: c against a * b"},
        },
        run,
        {"less-work"},
    };
}

}  // namespace warplab::vector_lesson
