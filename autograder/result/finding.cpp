#include "result/finding.hpp"

#include <array>

namespace warplab {

std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"passed",   "compile-error", "wrong-answer", "runtime-error", "timeout",
                               "too-slow", "missing",       "unsupported",  "not-graded"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string Finding::kind_name() const {
    return own_kind.empty() ? std::string(name_of(kind)) : own_kind;
}

void Finding::set_kind(std::string_view name) {
    const std::optional<FindingKind> known = kind_named(name);
    kind = known.value_or(FindingKind::crash);
    own_kind = known ? "" : name;
}

Verdict verdict_for(FindingKind kind) {
    switch (kind) {
        case FindingKind::compile:
            return Verdict::compile_error;
        case FindingKind::unwritten:
        case FindingKind::not_a_number:
        case FindingKind::mismatch:
        case FindingKind::changed_input:
        case FindingKind::stale_answer:
        case FindingKind::cpu_answer:
        case FindingKind::requirement:
        case FindingKind::library:
            return Verdict::wrong_answer;
        case FindingKind::timeout:
            return Verdict::timeout;
        case FindingKind::speed:
            return Verdict::too_slow;
        case FindingKind::missing:
            return Verdict::missing;
        case FindingKind::unsupported:
            return Verdict::unsupported;
        case FindingKind::machine:
        case FindingKind::unclear:
            return Verdict::not_graded;
        default:
            return Verdict::runtime_error;
    }
}

FindingKind reported_kind(std::string_view name) {
    const FindingKind kind = kind_named(name).value_or(FindingKind::crash);
    return verdict_for(kind) == Verdict::too_slow ? FindingKind::crash : kind;
}

}  // namespace warplab
