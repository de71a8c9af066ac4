#include "trace/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "compile/tools.hpp"
#include "emulation/allocations.hpp"
#include "system/parallel.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"
#include "trace/shapes.hpp"

namespace warplab {
namespace {

/// The files that steps and sites point into. A #line can name any file, so only the program's own and the
/// lessons' are read.
class SourceFiles {
public:
    SourceFiles(const Program& program, const Json& launches) : program_(program) {
        for (const Json& compiled : launches.empty() ? Json::array() : launches[0].at("files")) {
            const fs::path file = compiled.get<std::string>();
            const auto site = site_in(program, file, 1);
            const fs::path kits = fs::path(replace_all(file.string(), own_folder, "")).lexically_normal();
            const bool is_kits = lies_in(kits, "lesson") || lies_in(kits, "common");
            add(site ? site->file : is_kits ? fs::canonical(program.folder / kits) : file, site || is_kits);
        }
        index_of(program.shown);
    }

    std::size_t index_of(const fs::path& file) {
        const auto index = static_cast<std::size_t>(std::ranges::find(paths_, file) - paths_.begin());
        if (index == paths_.size()) add(file, true);
        return index;
    }

    Json list = Json::array();

private:
    void add(const fs::path& file, bool may_read) {
        paths_.push_back(file);
        const std::string text = file == program_.shown ? program_.text : may_read ? read_file(file) : "";
        list.push_back({{"name", display_path(file)}, {"text", without_byte_order_mark(text)}});
    }

    const Program& program_;
    std::vector<fs::path> paths_;
};

/// Each look at the host's call stacks starts a program, so equal questions are asked once, and side by side.
template <class Answer, class Ask>
std::map<Json, Answer> answers_to(const std::set<Json>& questions, const Ask& ask) {
    const std::vector<Json> asked(questions.begin(), questions.end());
    std::map<Json, Answer> answers;
    for (const Json& question : asked) answers[question];
    in_parallel(asked.size(), std::thread::hardware_concurrency(),
                [&](std::size_t i) { answers.at(asked[i]) = ask(asked[i]); });
    return answers;
}

void name_arrays(TracedRun& run, const Program& program) {
    std::set<Json> stacks;
    for (const Json& launch : run.launches) {
        for (const Json& array : launch.at("arrays")) {
            if (array.at("subject").at("name").get<std::string>().empty())
                stacks.insert(array.at("subject").at("allocations"));
        }
    }
    const auto names = answers_to<std::string>(
        stacks, [&](const Json& calls) { return name_of_allocation(program, calls); });
    std::map<std::uint64_t, std::size_t> unnamed;
    for (Json& launch : run.launches) {
        for (std::size_t i = 0; i < launch.at("arrays").size(); ++i) {
            Json& array = launch["arrays"][i];
            std::string name = array.at("subject").at("name");
            if (name.empty()) name = names.at(array.at("subject").at("allocations"));
            if (name.empty())
                name = fmt::format("array_{}",
                                   unnamed.emplace(array.at("address"), unnamed.size() + 1).first->second);
            array["name"] = name;
            array["bytes"] = Json(array.at("subject").at("bytes"));
            add_shape(launch, i, program, run.arguments);
            for (const char* key : {"subject", "pitch"}) array.erase(key);
        }
    }
}

void place_operations(Json& operations, const Program& program, SourceFiles& files) {
    std::set<Json> stacks;
    for (const Json& operation : operations) stacks.insert(operation.at("frames"));
    const auto sites = answers_to<std::optional<Site>>(stacks, [&](const Json& frames) {
        return site_on_stack(program, frames.get<std::vector<std::uint64_t>>());
    });
    for (Json& operation : operations) {
        if (const auto& site = sites.at(operation.at("frames")))
            operation.update({{"file", files.index_of(site->file)}, {"line", site->line}});
        for (const char* key : {"frames", "id"}) operation.erase(key);
    }
}

Json finding_entry(const Finding& finding, const Json* fault, SourceFiles& files) {
    constexpr std::uint32_t most_threads = 1024;
    Json entry{{"kind", finding.kind_name()},
               {"title", finding.title},
               {"detail", finding.detail},
               {"advice", finding.advice},
               {"sites", Json::array()}};
    for (const Site& site : finding.sites) {
        Json own{{"file", files.index_of(site.file)}, {"line", site.line}, {"action", site.action}};
        for (const Json& place : fault != nullptr ? fault->at("places") : Json::array()) {
            const std::uint32_t thread = place.at("thread");
            if (place.at("action") == site.action)
                own.update({{"block", thread / most_threads}, {"thread", thread % most_threads}});
        }
        entry["sites"].push_back(own);
    }
    for (const char* key : {"launch", "address", "offset"}) {
        if (fault != nullptr && fault->contains(key)) entry[key] = fault->at(key);
    }
    return entry;
}

/// Of a long array, whole rows around its first fault.
Json argument_entry(const ReviewedArray& array) {
    constexpr std::size_t most_elements = 2048;
    const std::size_t row = array.columns > 0 && array.columns <= most_elements / 2 ? array.columns : 32;
    const std::size_t centre = array.first_fault().value_or(0);
    const std::size_t first =
        array.count <= most_elements ? 0 : (centre - std::min(centre, most_elements / 4)) / row * row;
    const std::size_t end = std::min(array.count, first + most_elements);
    Json entry{{"name", array.name}, {"count", array.count}, {"columns", array.columns}, {"first", first}};
    for (const auto& [key, values] :
         {std::pair{"given", &array.given}, {"expected", &array.expected}, {"actual", &array.actual}}) {
        for (std::size_t i = first; i < end && *values; ++i) entry[key].push_back(spell_element(**values, i));
    }
    std::string marks;
    for (std::size_t i = first; i < end && array.actual; ++i) marks += static_cast<char>(array.marks[i]);
    entry["marks"] = marks;
    return entry;
}

}  // namespace

Json trace_document(const TraceHeading& heading, const Program& program, TracedRun run) {
    constexpr std::size_t most_printed = 100'000;
    SourceFiles files(program, run.launches);
    Json document{{"format", 1},
                  {"title", heading.title},
                  {"input", heading.input},
                  {"scalars", heading.scalars},
                  {"seed", std::to_string(heading.seed)},
                  {"card", heading.card},
                  {"optimised", run.is_optimised},
                  {"failed", run.has_failed},
                  {"printed", run.printed.substr(0, most_printed)},
                  {"more_printed", run.printed.size() > most_printed},
                  {"more_operations", run.has_more_operations},
                  {"findings", Json::array()},
                  {"arguments", Json::array()}};
    for (const Finding& finding : run.findings)
        document["findings"].push_back(finding_entry(finding, run.fault_of(finding), files));
    for (const ReviewedArray& array : run.arguments) document["arguments"].push_back(argument_entry(array));
    name_arrays(run, program);
    place_operations(run.operations, program, files);
    for (Json& launch : run.launches) {
        for (const char* key : {"files", "touchers", "moment"}) launch.erase(key);
    }
    // An ordered object copies its members when it grows, so the large one comes last.
    document["files"] = std::move(files.list);
    document["operations"] = std::move(run.operations);
    document["launches"] = std::move(run.launches);
    return document;
}

std::string trace_page(const Json& document) {
    static const Pattern part(
        R"re(<(link rel="stylesheet" href|script src)="([a-z]+\.[a-z]+)">(?:</script>)?)re");
    const fs::path folder = kit_root() / "autograder" / "trace" / "page";
    std::string page;
    for (const std::string& line : split(read_file(folder / "index.html"), '\n')) {
        const auto match = part.find_in(line);
        page += match ? fmt::format("<{0}>\n{1}</{0}>\n", match->at(1) == "script src" ? "script" : "style",
                                    read_file(folder / match->at(2)))
                      : line + "\n";
    }
    // With no "<" in it, the data cannot end its element.
    const std::string data =
        replace_all(document.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
    const std::string opening = R"(<script type="application/json" id="data">)";
    return page.insert(page.find(opening) + opening.size(), data);
}

}  // namespace warplab
