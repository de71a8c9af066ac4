#include <fmt/format.h>

#include <algorithm>

#include "classroom/html.hpp"
#include "classroom/pages.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string finding_block(const Finding& finding) {
    std::string block =
        fmt::format(R"(<div class="finding"><p><strong>{}</strong>{}</p>)", html::text(finding.title),
                    finding.input.empty() ? "" : ", with " + html::text(finding.input));
    for (const Site& site : finding.sites) {
        block += fmt::format("<p>{}:{} {} <code>{}</code></p>", html::text(site.file.filename().string()),
                             site.line, html::text(site.action), html::text(site.code));
    }
    for (const std::string& words : {finding.detail, finding.advice})
        block += words.empty() ? "" : "<p>" + html::text(words) + "</p>";
    return block + "</div>\n";
}

std::string speed_table(const Result& result) {
    const Speed& speed = result.speed.value();
    const double cpu = speed.cpu.one_core_ms;
    const double fastest = std::min({speed.gpu_ms, speed.reference_ms.value_or(cpu),
                                     cpu / speed.required_speedup, speed.cpu.all_cores_ms});
    const auto row = [&](const std::string& name, double ms, const std::string& kind = "") {
        return fmt::format(
            R"(<tr><td>{}</td><td class="number">{} ms</td><td class="number">{}&times;</td>{}</tr>)", name,
            figure(ms), figure(cpu / ms), html::bar(fastest / ms, kind));
    };
    const std::string scaled = speed.cpu.scaled ? " (scaled up from a slice)" : "";
    return fmt::format("<p>Timed with {}:</p>\n<table>", html::text(speed.input)) +
           row("CPU, one core" + scaled, cpu) +
           row("CPU, " + counted(static_cast<std::size_t>(speed.cpu.cores), "core") + scaled,
               speed.cpu.all_cores_ms) +
           (speed.reference_ms ? row("Reference solution", *speed.reference_ms) : "") +
           row("Required", cpu / speed.required_speedup) +
           row("<strong>Yours</strong>", speed.gpu_ms, std::string(name_of(result.verdict))) + "</table>\n";
}

std::string gate_table(const Result& result) {
    std::string table =
        fmt::format("<p>Counted with {}:</p>\n<table><tr><th>Counter</th><th>Yours</th><th>At most</th></tr>",
                    html::text(result.counted_input));
    for (const GateReading& gate : result.gates) {
        table += fmt::format(R"(<tr><td>{}</td><td class="number">{}</td><td class="number">{}</td></tr>)",
                             html::text(gate.unit), figure(gate.value), figure(gate.limit));
    }
    return table + "</table>\n";
}

std::string listing(const std::string& name, const std::string& source, const Result& result) {
    std::map<int, std::string> marks;
    for (const Finding& finding : result.findings) {
        for (const Site& site : finding.sites) {
            if (site.file.filename() != name) continue;
            const std::string why = finding.kind == "compile" ? finding.detail : site.action;
            marks[site.line] += fmt::format(R"(<tr class="marked why"><td></td><td>&uarr; {}</td></tr>)",
                                            html::text(finding.title + (why.empty() ? "" : ": " + why)));
        }
    }
    std::string rows;
    int number = 0;
    for (const std::string& line : split(source, '\n')) {
        const auto mark = marks.find(++number);
        rows += fmt::format("<tr{}><td>{}</td><td>{}</td></tr>{}\n",
                            mark != marks.end() ? R"( class="marked")" : "", number, html::text(line),
                            mark != marks.end() ? mark->second : "");
    }
    return fmt::format("<details{}><summary>{}</summary><table class=\"code\">\n{}</table></details>\n",
                       result.verdict == Verdict::passed ? "" : " open", html::text(name), rows);
}

std::string section_for(const Work& work) {
    const Result& result = work.result;
    const Exercise& exercise = result.exercise;
    std::string section = fmt::format("<h2 id=\"e{0}\">{0} {1} {2}</h2>\n", exercise.number,
                                      html::text(exercise.name), html::badge(result.verdict));
    if (!work.origin.empty()) {
        section += fmt::format("<p class=\"faint\">{}{}{}</p>\n", html::text(work.origin),
                               work.untouched ? ", which is the unchanged starter" : "",
                               result.device.empty() ? "" : ", checked on " + html::text(result.device));
    }
    for (const Finding& finding : result.findings) section += finding_block(finding);
    if (result.speed) section += speed_table(result);
    if (!result.gates.empty()) section += gate_table(result);
    if (result.verdict == Verdict::too_slow) {
        section += fmt::format("<p>Score: {:g} for a right answer + {:g} &times; {:.3g} of the bar.</p>\n",
                               exercise.correctness * exercise.points,
                               (1 - exercise.correctness) * exercise.points, result.efficiency);
    }
    for (const std::string& note : result.notes)
        section += "<p class=\"faint\">" + html::text(note) + "</p>\n";
    for (const auto& [name, source] : work.files) section += listing(name, source, result);
    return section;
}

}  // namespace

std::string feedback_page(const Class& graded, const Student& student) {
    const auto score = [](const std::optional<double>& points, double most) {
        return fmt::format(R"(<td class="number">{} / {}</td>)", points ? score_text(points) : "no score yet",
                           score_text(most));
    };
    std::string body =
        student.late ? "<p>Sent late. These scores include no penalty.</p>\n<table>\n" : "<table>\n";
    for (const Work& work : student.work) {
        const Exercise& exercise = work.result.exercise;
        body += fmt::format("<tr><td><a href=\"#e{0}\">{0} {1}</a></td><td>{2}</td>{3}</tr>\n",
                            exercise.number, html::text(exercise.name), html::badge(work.result.verdict),
                            score(score_of(work.result), exercise.points));
    }
    body += "<tr><td><strong>Total</strong></td><td></td>" + score(student.total(), graded.full_marks()) +
            "</tr></table>\n";
    for (const Work& work : student.work) body += section_for(work);
    return html::page(graded.title + ": " + student.name,
                      body + html::remarks("Files that were not graded", student.remarks));
}

}  // namespace warplab
