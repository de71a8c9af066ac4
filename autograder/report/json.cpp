// The report for programs. Fields may be added to format 1, but none may change or go.
#include "report/json.hpp"

#include "report/report.hpp"
#include "result/credit.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

Json to_json(const Finding& finding, const fs::path& file) {
    Json sites = Json::array();
    for (const Site& site : finding.sites) {
        sites.push_back({{"file", display_path(site.file)},
                         {"line", site.line},
                         {"action", site.action},
                         {"code", site.code}});
    }
    const std::string input = finding.input.empty() ? "" : ", with " + finding.input;
    return {{"kind", finding.kind_name()},
            {"file", sites.empty() ? Json(display_path(file)) : sites[0]["file"]},
            {"line", sites.empty() ? Json(nullptr) : sites[0]["line"]},
            {"message", trim(finding.title + input + ".\n" + finding.detail)},
            {"advice", finding.advice},
            {"sites", sites}};
}

Json to_json(const Speed& speed) {
    return {{"gpu_ms", speed.gpu_ms},
            {"cpu_ms", speed.cpu.one_core_ms},
            {"cpu_all_cores_ms", speed.cpu.all_cores_ms},
            {"speedup", speed.speedup()},
            {"required_speedup", speed.required_speedup},
            {"reference_ms", or_null(speed.reference_ms)},
            {"record_ms", or_null(speed.record_ms)},
            {"spread_ms", speed.spread_ms},
            {"calls", speed.calls},
            {"cpu_cores", speed.cpu.cores},
            {"cpu_scaled", speed.cpu.scaled},
            {"input", speed.input}};
}

Json to_json(const EstimatedSpeed& estimate) {
    const auto if_any = [](double ms) { return ms > 0 ? Json(ms) : Json(nullptr); };
    return {{"card", estimate.card},
            {"card_measured", estimate.is_card_measured},
            {"gpu_ms", estimate.gpu_ms},
            {"cpu_ms", estimate.cpu.one_core_ms},
            {"cpu_scaled", estimate.cpu.scaled},
            {"speedup", estimate.speedup()},
            {"reference_ms", if_any(estimate.reference_ms)},
            {"required_ms", if_any(estimate.required_ms)},
            {"passes_up_to_ms", if_any(estimate.required_ms * estimate.known_error)},
            {"input", estimate.input}};
}

}  // namespace

Json or_null(const std::optional<double>& value) {
    return value ? Json(*value) : Json(nullptr);
}

Json result_json(const Result& result) {
    Json findings = Json::array();
    for (const Finding& finding : result.findings) findings.push_back(to_json(finding, result.file));
    Json counters = Json::array();
    for (const GateReading& gate : result.gates) {
        counters.push_back({{"counter", name_of(gate.counter)},
                            {"unit", gate.unit},
                            {"value", gate.value},
                            {"at_most", gate.limit}});
    }
    Json parts = Json::array();
    for (const Credit& credit : credits_of(result))
        parts.push_back({{"name", credit.name},
                         {"score", credit.points},
                         {"max_score", credit.most},
                         {"remark", credit.remark}});
    return {{"exercise", result.exercise.number},
            {"name", result.exercise.name},
            {"file", display_path(result.file)},
            {"verdict", name_of(result.verdict)},
            {"score", or_null(score_of(result))},
            {"max_score", result.exercise.points},
            {"graded_on", result.graded_on},
            {"findings", findings},
            {"speed", result.speed ? to_json(*result.speed) : Json(nullptr)},
            {"estimate", result.estimate ? to_json(*result.estimate) : Json(nullptr)},
            {"counters", counters},
            {"parts", parts},
            {"notes", result.notes},
            {"device", result.device}};
}

std::string format_json(const std::vector<Result>& results, const Circumstances& circumstances) {
    Json document{{"format", 1},
                  {"backend", circumstances.backend},
                  {"device", circumstances.device},
                  {"seed", circumstances.seed},
                  {"results", Json::array()}};
    for (const Result& result : results) document["results"].push_back(result_json(result));
    return json_text(document);
}

}  // namespace warplab
