#include "application.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "calls.hpp"
#include "kmeans.hpp"
#include "picture/plot.hpp"
#include "samples.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"

namespace warplab::kmeans_lesson {
namespace {

constexpr std::size_t most_pairs = 500'000'000'000;  // Minutes on a CPU.

using Lines = std::vector<std::string>;

struct Clustering {
    std::vector<int> labels;
    std::vector<double> centroids;  ///< Row by row, in the user's units.
    std::vector<double> sizes;
};

void check_options(const Job& job) {
    if (job.number("k") > kmeans_max_k)
        throw InputError("--k must be from 1 to " + with_commas(kmeans_max_k));
    if (job.number("iterations") > most_iterations) {
        throw InputError("--iterations must be from 1 to " + with_commas(most_iterations));
    }
}

void check_sizes(const Job& job, std::size_t n) {
    const auto k = static_cast<std::size_t>(job.number("k"));
    const auto iterations = static_cast<std::size_t>(job.number("iterations"));
    if (n > most_points) {
        throw InputError(
            fmt::format("{} are too many. The limit is {}.", counted(n, "point"), with_commas(most_points)));
    }
    if (k > n) {
        throw InputError(fmt::format("--k is {}, but the input has only {}", k, counted(n, "point")));
    }
    if (n * k * iterations > most_pairs) {
        throw InputError(
            fmt::format("{}, {} and {} are too much work: the limit for their product is {}. Lower "
                        "--k or --iterations.",
                        counted(n, "point"), counted(k, "cluster"), counted(iterations, "iteration"),
                        with_commas(most_pairs)));
    }
}

/// Each cluster's mean in float64. Summing offsets from one of its points keeps the mean of copies exact.
std::vector<double> exact_means(const Samples& samples, const Clustering& clustering) {
    const std::size_t dims = samples.dims();
    std::vector<double> means = clustering.centroids;
    for (std::size_t j = 0; j < samples.values.size(); ++j) {
        means[clustering.labels[j / dims] * dims + j % dims] = samples.values[j];
    }
    std::vector<double> offsets(means.size());
    for (std::size_t j = 0; j < samples.values.size(); ++j) {
        const std::size_t entry = clustering.labels[j / dims] * dims + j % dims;
        offsets[entry] += samples.values[j] - means[entry];
    }
    for (std::size_t j = 0; j < means.size(); ++j) {
        means[j] += offsets[j] / std::max(clustering.sizes[j / dims], 1.0);
    }
    return means;
}

/// Each cluster's part of the inertia.
std::vector<double> scatter_around(const std::vector<double>& centroids, const Samples& samples,
                                   const std::vector<int>& labels, const Scaling& scaling) {
    const std::size_t dims = samples.dims();
    std::vector<double> scatter(centroids.size() / dims);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        scatter[labels[i]] +=
            scaling.squared_distance(&samples.values[i * dims], &centroids[labels[i] * dims]);
    }
    return scatter;
}

/// Whether some cluster is less than a hundred times as wide as float32's rounding at its place.
bool is_blurred(const Samples& samples, const Clustering& clustering, const std::vector<double>& means,
                const Scaling& scaling) {
    const std::vector<double> scatter = scatter_around(means, samples, clustering.labels, scaling);
    for (std::size_t c = 0; c < scatter.size(); ++c) {
        const double blur = clustering.sizes[c] * scaling.squared_blur(&means[c * samples.dims()]);
        if (scatter[c] > 0 && scatter[c] < 1e4 * blur) return true;
    }
    return false;
}

void describe_sizes(const std::vector<double>& sizes, Lines& lines) {
    const auto [least, most] = std::minmax_element(sizes.begin(), sizes.end());
    lines.push_back(fmt::format("Cluster sizes run from {} to {}.",
                                with_commas(static_cast<std::size_t>(*least)),
                                with_commas(static_cast<std::size_t>(*most))));
    if (*least > 0) return;
    lines.back() +=
        fmt::format(" {} no points: try a lower --k.",
                    counted(std::count(sizes.begin(), sizes.end(), 0.0), "cluster has", "clusters have"));
}

Clustering find_clusters(const Job& job, const Samples& samples, Lines& lines) {
    const auto k = static_cast<std::size_t>(job.number("k"));
    const auto iterations = static_cast<int>(job.number("iterations"));
    const Scaling scaling(samples, job.has("standardise"));
    Arrays arrays{scaling.to_float32(samples), {}, samples.dims()};
    arrays.centroids = choose_start(arrays.view(), k);
    Call call = loop_call(std::move(arrays), iterations);
    job.compute("fused", call);

    const std::span<const int> labels = call.output<int>("labels");
    Clustering clustering{{labels.begin(), labels.end()},
                          scaling.restore(call.output<float>("centroids")),
                          std::vector<double>(k)};
    for (const int label : labels) ++clustering.sizes[label];
    const int updates = call.output<int>("updates")[0];
    const bool converged = updates < iterations;
    const std::vector<double> means = exact_means(samples, clustering);
    if (converged) clustering.centroids = means;  // The same centroids, with more digits.

    double inertia = 0;
    for (const double part : scatter_around(clustering.centroids, samples, clustering.labels, scaling)) {
        inertia += part;
    }
    lines.push_back(fmt::format("Clustered {} over {}{} with k = {}.", counted(samples.size(), "point"),
                                job.has("standardise") ? "standardised " : "", join(samples.names, ", "), k));
    lines.push_back(fmt::format("Inertia {:.8g} after {} ({}).", inertia, counted(updates, "iteration"),
                                converged ? "converged" : "the limit set by --iterations"));
    describe_sizes(clustering.sizes, lines);
    if (is_blurred(samples, clustering, means, scaling)) {
        lines.emplace_back(
            "Warning: some points lie too close together, beside their whole extent, for float32's "
            "seven digits. Treat distant groups separately.");
    }
    return clustering;
}

std::vector<Column> columns_of(const std::vector<std::string>& names, const std::vector<double>& rows) {
    std::vector<Column> columns;
    for (const std::string& name : names) columns.push_back({name});
    for (std::size_t j = 0; j < rows.size(); ++j) columns[j % names.size()].values.push_back(rows[j]);
    return columns;
}

Column label_column(const Clustering& clustering) {
    return {"label", {clustering.labels.begin(), clustering.labels.end()}};
}

void write_pixels(const fs::path& file, const Image& image, const Samples& samples,
                  const Clustering& clustering) {
    std::vector<Column> columns{{"x"}, {"y"}};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            columns[0].values.push_back(x);
            columns[1].values.push_back(y);
        }
    }
    for (Column& channel : columns_of(samples.names, samples.values)) columns.push_back(std::move(channel));
    columns.push_back(label_column(clustering));
    write_table(file, columns);
}

Image repaint(Image image, const Clustering& clustering) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const auto channel = [&](std::size_t d) {
            return static_cast<std::uint8_t>(std::lround(clustering.centroids[clustering.labels[i] * 3 + d]));
        };
        image.pixels[i] = {channel(0), channel(1), channel(2)};
    }
    return image;
}

/// The first two coordinates, or the only one against the row's number.
Image draw_clusters(const Samples& samples, const Clustering& clustering) {
    const std::size_t dims = samples.dims();
    Chart chart{{fmt::format("k-means, k = {}", clustering.sizes.size()), samples.names[0],
                 dims > 1 ? samples.names[1] : "row"}};
    for (std::size_t c = 0; c < clustering.sizes.size(); ++c) {
        chart.series.push_back({.name = fmt::format("cluster {}", c), .style = Series::Style::dots});
    }
    for (std::size_t i = 0; i < samples.size(); ++i) {
        Series& series = chart.series[clustering.labels[i]];
        series.x.push_back(samples.values[i * dims]);
        series.y.push_back(dims > 1 ? samples.values[i * dims + 1] : static_cast<double>(i + 1));
    }
    return draw(chart);
}

void write_centroids(const Job& job, const Samples& samples, const Clustering& clustering) {
    if (job.has("centroids"))
        write_table(job.text("centroids"), columns_of(samples.names, clustering.centroids));
}

void cluster_picture(const Job& job, const fs::path& file, Lines& lines) {
    if (job.has("columns"))
        throw InputError("--columns is for a CSV file. A picture's points are its colours.");
    const Image image = read_png(file);
    check_sizes(job, image.pixels.size());
    const Samples samples = colours_of(image);
    const Clustering clustering = find_clusters(job, samples, lines);
    if (job.has("output")) write_pixels(job.text("output"), image, samples, clustering);
    write_centroids(job, samples, clustering);
    if (job.has("picture")) write_png(job.text("picture"), repaint(image, clustering));
}

void cluster_table(const Job& job, const fs::path& file, Lines& lines) {
    const Table table = Table::read(file);
    check_sizes(job, table.rows());
    const Samples samples = read_samples(table, job.has("columns") ? job.text("columns") : "");
    const Clustering clustering = find_clusters(job, samples, lines);
    if (job.has("output")) write_table(job.text("output"), table, {label_column(clustering)});
    write_centroids(job, samples, clustering);
    if (job.has("picture")) write_png(job.text("picture"), draw_clusters(samples, clustering));
}

/// By its name or its first bytes. Only a plain file is opened, since a pipe could block.
bool is_png(const fs::path& file) {
    std::string signature(4, '\0');
    if (fs::is_regular_file(file)) std::ifstream(file, std::ios::binary).read(signature.data(), 4);
    return signature == "\x89PNG" || file.extension() == ".png";
}

std::string run_kmeans(const Job& job) {
    check_options(job);
    const fs::path file = job.has("input") ? fs::path(job.text("input")) : dataset("coffee.png");
    Lines lines;
    (is_png(file) ? cluster_picture : cluster_table)(job, file, lines);
    for (const char* option : {"output", "centroids", "picture"}) {
        if (job.has(option)) lines.push_back(fmt::format("Wrote {}.", job.text(option)));
    }
    return join(lines, "\n") + "\n";
}

}  // namespace

Application application() {
    using Kind = Option::Kind;
    return {
        "Clusters a table's rows or a picture's colours. Limits: 16 coordinates, 2^24 points, k up to 4,096, "
        "and 5 * 10^11 for points times k times iterations.",
        {{"input", Kind::input_file, "CSV file of points, or a PNG picture (default: the coffee photo)"},
         {"columns", Kind::text, "The coordinates, as A,B (default: all columns)"},
         {"k", Kind::count, "The number of clusters. They start at evenly spaced rows", "8"},
         {"iterations", Kind::count, "Stop after this many updates, if labels still change", "300"},
         {"standardise", Kind::flag, "Divide each coordinate by its standard deviation: for mixed units"},
         {"output", Kind::output_file, "CSV file to write: each row or pixel, then its label"},
         {"centroids", Kind::output_file, "CSV file to write: the centroids, from label 0 on"},
         {"picture", Kind::output_file, "PNG file to write: the clusters, or the picture in k colours"}},
        run_kmeans,
        {"fused"}};
}

}  // namespace warplab::kmeans_lesson
