// Recognises a run in which compute-sanitizer did not do its work. It may run the program all the same.
#include "machine/doctor.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

std::string sanitizer_cure(const std::string& log) {
    const auto says = [&](const char* words) { return log.find(words) != std::string::npos; };
    if (says("WDDM")) {
        return "In Windows, run the CUDA Toolkit's EnableDebuggerInterface.bat as an administrator.\n"
               "Then run `wsl --shutdown` there.";
    }
    if (says("not supported") || says("ncompatible"))
        return "Install a CUDA Toolkit whose compute-sanitizer supports this card and driver.";
    return "Reinstall compute-sanitizer, or check with `--backend emulator` too, which finds the same "
           "faults.";
}

}  // namespace

std::optional<Diagnosis> explain_sanitizer_failure(const std::string& log) {
    static const Pattern headline(R"(========= (\S.*))");
    static const Pattern own_fault(
        R"(^(error:|fatal|internal|unable|failed|could ?n|can ?not)|)"
        R"(not supported|unsupported|failed to|not be (checked|detected|tracked)|are disabled|is disabled)");
    static const Pattern program_fault("race reported|hazard|process didn't terminate|^program hit");
    static const Pattern unmarked("(Failed to initialize WDDM.*|Device not supported.*)");
    constexpr std::size_t longest_quotation = 200;
    for (const std::string& line : split(log, '\n')) {
        auto match = headline.find_in(line);
        if (!match) match = unmarked.find_in(line);
        if (!match) continue;
        const std::string words = lower_case(match->at(1));
        if (!own_fault.find_in(words) || program_fault.find_in(words)) continue;
        return Diagnosis{
            "sanitizer", true,
            "compute-sanitizer does not work here, so races and stray reads may go unseen. It says:\n" +
                std::string(trim(match->at(1).substr(0, longest_quotation))),
            sanitizer_cure(log)};
    }
    return std::nullopt;
}

}  // namespace warplab
