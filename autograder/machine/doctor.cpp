#include "machine/doctor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "machine/judgement.hpp"
#include "system/text.hpp"

namespace warplab {

std::vector<Diagnosis> diagnose_gpu() {
    MachineFacts facts{probe_driver(), probe_toolkit()};
    if (facts.toolkit && facts.toolkit->toolkit.version >= oldest_toolkit) {
        facts.trial = try_compiler(facts.toolkit->toolkit);
        if (facts.driver.card && facts.trial->succeeded())
            facts.sanitized = try_sanitizer(facts.toolkit->toolkit, *facts.driver.card);
    }
    return judge_machine(facts);
}

std::string format_diagnoses(const std::vector<Diagnosis>& diagnoses) {
    std::size_t width = 0;
    for (const Diagnosis& diagnosis : diagnoses) width = std::max(width, diagnosis.subject.size());

    std::string table;
    for (const Diagnosis& diagnosis : diagnoses) {
        const char* state = "PROBLEM";
        if (diagnosis.ok) state = diagnosis.cure.empty() ? "ok" : "note";
        std::vector<std::string> lines = split(printable(diagnosis.detail), '\n');
        if (!diagnosis.cure.empty()) {
            for (const std::string& line : split("Cure: " + diagnosis.cure, '\n')) lines.push_back(line);
        }
        const std::string head = fmt::format("{:<7}  {:<{}}  ", state, diagnosis.subject, width);
        table += head + join(lines, "\n" + std::string(head.size(), ' ')) + "\n";
    }
    return table;
}

}  // namespace warplab
