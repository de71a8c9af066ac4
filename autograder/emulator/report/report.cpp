// Writes the report file.
#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <set>

#include "report/entry.hpp"
#include "report/settings.hpp"
#include "report/tally.hpp"
#include "terms/estimate_json.hpp"

namespace warplab::emulator {
namespace {

constexpr int fault_status = 70;
constexpr std::size_t most_faults = 100;

std::function<void(const Fault&, bool)>& fault_listener() {
    static auto* const listener = new std::function<void(const Fault&, bool)>([](const Fault&, bool) {});
    return *listener;
}

Json by_name(const CounterValues& counts) {
    Json named = Json::object();
    for (const auto& [counter, count] : counts) named[std::string(name_of(counter))] = count;
    return named;
}

void append_fault(const Fault& fault, Severity severity, bool is_the_end) {
    constexpr std::array names{"error", "suspicion", "warning"};
    Json places = Json::array();
    for (const Place& place : fault.places) {
        places.push_back(
            {{"file", place.file}, {"line", place.line}, {"action", place.action}, {"frames", place.frames}});
    }
    append({{"severity", names.at(static_cast<std::size_t>(severity))},
            {"kind", name_of(fault.kind)},
            {"title", fault.title},
            {"places", places},
            {"detail", fault.detail},
            {"advice", fault.advice},
            {"subject", fault.subject ? to_json(*fault.subject) : Json()}});
    fault_listener()(fault, is_the_end);
}

}  // namespace

void append(const Json& record) {
    std::ofstream(settings().report, std::ios::app)
        << record.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

Json to_json(const Subject& subject) {
    return {{"name", subject.name},     {"is_local", subject.is_local}, {"allocations", subject.allocations},
            {"bytes", subject.bytes},   {"offset", subject.offset},     {"width", subject.width},
            {"stride", subject.stride}, {"threads", subject.threads}};
}

void listen_to_faults(std::function<void(const Fault&, bool)> listener) {
    fault_listener() = std::move(listener);
}

Frames host_frames() {
    std::array<void*, 20> addresses{};
    Frames frames(static_cast<std::size_t>(backtrace(addresses.data(), static_cast<int>(addresses.size()))));
    for (std::size_t i = 0; i < frames.size(); ++i)
        frames[i] = reinterpret_cast<std::uintptr_t>(addresses.at(i));
    return frames;
}

Place host_place(std::string action) {
    return {.action = std::move(action), .frames = host_frames()};
}

void report(const Fault& fault, Severity severity) {
    if (is_speculating) throw Interrupted{};
    static auto* const seen = new std::set<std::string>;
    std::string key = fault.title;
    for (const Place& place : fault.places) key += Json{place.line, place.frames}.dump() + place.file;
    if ((seen->size() < most_faults || severity == Severity::error) && seen->insert(key).second)
        append_fault(fault, severity, false);
}

void stop(const Fault& fault) {
    if (is_speculating) throw Interrupted{};
    append_fault(fault, Severity::error, true);
    std::fflush(nullptr);
    _exit(fault_status);
}

void stop_unsupported(const std::string& what, Place place) {
    stop({FindingKind::unsupported,
          "The emulator does not support " + what,
          {std::move(place)},
          "",
          "This may be right CUDA. Check it on a GPU, or write that part in another way."});
}

void report(const TimeEstimate& estimate) {
    append({{"estimate", estimate}});
}

void report(const Tally& tally) {
    Json lines = Json::array();
    for (const auto& [place, counts] : tally.lines) {
        lines.push_back({{"file", place.first}, {"line", place.second}, {"counts", by_name(counts)}});
    }
    append({{"totals", by_name(tally.totals)}, {"lines", lines}});
}

}  // namespace warplab::emulator
