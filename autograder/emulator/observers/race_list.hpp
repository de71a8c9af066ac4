// The races of one launch. Some can be told from idioms only once all of it has run.
#pragma once

#include <set>

#include "observers/race_wording.hpp"

namespace warplab::emulator {

class RaceList {
public:
    RaceList(const Launch& launch, const Program& program) : launch_(launch), program_(program) {}

    /// The first for each pair of instructions is kept.
    void add(const Race& race) {
        if (pairs_.emplace(InstructionId{race.earlier.instruction}, InstructionId{race.later.instruction})
                .second)
            races_.push_back(race);
    }

    /// For a read that looks at a word before an atomic or a flag store changes it.
    void add_peek(InstructionId read) { peeks_.insert(read); }

    void report_all() const;

private:
    [[nodiscard]] bool is_idiom(const Race& race) const;
    [[nodiscard]] bool is_lock_free(const Race& race) const;

    const Launch& launch_;
    const Program& program_;
    std::vector<Race> races_;
    std::set<std::pair<InstructionId, InstructionId>> pairs_;
    std::set<InstructionId> peeks_;
};

}  // namespace warplab::emulator
