#include "observers/race_list.hpp"

#include "report/settings.hpp"

namespace warplab::emulator {

/// Plain accesses race by design on a word that atomicCAS guards, and on the links of a tree that it builds.
/// The words beside those get no such trust, and nor does a plain `+=`.
bool RaceList::is_lock_free(const Race& race) const {
    const std::vector<bool>& swapped = race.region->noted<ArrayHistory>().swapped;
    if (swapped.empty()) return false;
    const auto is_safe = [&](const Stamp& write) {
        if (program_.instructions[write.instruction]->relinks) return true;
        return swapped[race.offset / word_size] && !updates_in_place(program_, write.instruction);
    };
    return is_safe(race.write()) && (!race.both_write() || is_safe(race.other()));
}

bool RaceList::is_idiom(const Race& race) const {
    if (is_lock_free(race)) return true;
    return !race.both_write() && race.write().invites_a_peek() && peeks_.contains(race.other().instruction);
}

void RaceList::report_all() const {
    for (const Race& race : races_) {
        if (is_idiom(race)) continue;
        const Fault fault = describe_race(race, races_, launch_, program_);
        if (race.region->space == Space::shared || !settings().global_races_warn) stop(fault);
        report(fault, Severity::warning);
    }
}

}  // namespace warplab::emulator
