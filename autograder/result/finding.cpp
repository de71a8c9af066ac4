#include "result/finding.hpp"

#include <array>
#include <map>

namespace warplab {

std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"passed",   "compile-error", "wrong-answer", "runtime-error", "timeout",
                               "too-slow", "missing",       "unsupported",  "not-graded"};
    return names.at(static_cast<std::size_t>(verdict));
}

Verdict verdict_for(std::string_view kind) {
    static const std::map<std::string_view, Verdict> verdicts{
        {"compile", Verdict::compile_error},
        {"unwritten", Verdict::wrong_answer},
        {"not-a-number", Verdict::wrong_answer},
        {"mismatch", Verdict::wrong_answer},
        {"changed-input", Verdict::wrong_answer},
        {"stale-answer", Verdict::wrong_answer},
        {"cpu-answer", Verdict::wrong_answer},
        {"requirement", Verdict::wrong_answer},
        {"library", Verdict::wrong_answer},
        {"timeout", Verdict::timeout},
        {"speed", Verdict::too_slow},
        {"missing", Verdict::missing},
        {"unsupported", Verdict::unsupported},
        {"machine", Verdict::not_graded},
        {"unclear", Verdict::not_graded},
    };
    const auto found = verdicts.find(kind);
    return found != verdicts.end() ? found->second : Verdict::runtime_error;
}

std::string reported_kind(const std::string& kind) {
    return verdict_for(kind) == Verdict::too_slow ? "crash" : kind;
}

}  // namespace warplab
