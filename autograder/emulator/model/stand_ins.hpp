// Where only some blocks have run, later kernels and the host would meet outputs that nothing wrote. If each
// block fills its own stretch of an array, the others' stretches get copies: wrong values, but likely ones.
#pragma once

#include <map>

#include "core/state.hpp"

namespace warplab::emulator {

class StandIns final : public Observer {
public:
    [[nodiscard]] bool wants_accesses() const override { return true; }
    void access(const Access& access) override;
    void launch_ends(const Grid& grid) override;

private:
    std::map<Region*, std::map<std::size_t, Extent>> stored_;  ///< By array and block.
};

}  // namespace warplab::emulator
