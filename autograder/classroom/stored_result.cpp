#include "classroom/stored_result.hpp"

#include "system/json_file.hpp"

namespace warplab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, file, line, action, code)

void to_json(nlohmann::json& stored, const Finding& finding) {
    stored = {{"kind", finding.kind_name()}, {"title", finding.title},   {"input", finding.input},
              {"sites", finding.sites},      {"detail", finding.detail}, {"advice", finding.advice}};
}

void from_json(const nlohmann::json& stored, Finding& finding) {
    finding.set_kind(stored.at("kind").get<std::string>());
    stored.at("title").get_to(finding.title);
    stored.at("input").get_to(finding.input);
    stored.at("sites").get_to(finding.sites);
    stored.at("detail").get_to(finding.detail);
    stored.at("advice").get_to(finding.advice);
}

void to_json(nlohmann::json& stored, Counter counter) {
    stored = name_of(counter);
}

void from_json(const nlohmann::json& stored, Counter& counter) {
    counter = counter_named(stored.get<std::string>()).value();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GateReading, counter, unit, value, limit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Attainment, aim, name, own, starter, remark)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CpuTimes, one_core_ms, all_cores_ms, cores, scaled)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Speed, input, gpu_ms, spread_ms, calls, cpu, required_speedup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EstimatedSpeed, card, is_card_measured, input, gpu_ms, cpu, reference_ms,
                                   required_ms, known_error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, findings, notes, graded_on, gates, counted_input, efficiency,
                                   device)

void store_result(const fs::path& file, const Result& result) {
    nlohmann::json document = result;
    document["format"] = 1;
    document["untouched"] = result.untouched;
    document["attainments"] = result.attainments;
    if (result.estimate) document["estimate"] = *result.estimate;
    if (result.speed) document["speed"] = *result.speed;
    if (result.speed && result.speed->reference_ms) document["reference_ms"] = *result.speed->reference_ms;
    write_file(file, json_text(document));
}

std::optional<Result> stored_result(const fs::path& file, const Exercise& exercise) {
    if (!fs::exists(file)) return std::nullopt;
    try {
        const auto document = nlohmann::json::parse(read_file(file));
        auto result = document.get<Result>();
        result.exercise = exercise;
        result.file = exercise.file;
        result.untouched = document.value("untouched", false);
        result.attainments = document.value("attainments", result.attainments);
        if (!result.findings.empty()) result.verdict = verdict_for(result.findings.front().kind);
        if (document.contains("estimate")) result.estimate = document["estimate"].get<EstimatedSpeed>();
        if (document.contains("speed")) result.speed = document["speed"].get<Speed>();
        if (document.contains("reference_ms"))
            result.speed.value().reference_ms = document["reference_ms"].get<double>();
        return result;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    } catch (const std::bad_optional_access&) {
        return std::nullopt;
    }
}

}  // namespace warplab
