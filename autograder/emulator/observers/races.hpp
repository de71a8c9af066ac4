// Finds pairs of accesses, one of them a write, that nothing orders. It does not depend on which came first
// here.
#pragma once

#include <optional>

#include "observers/race_list.hpp"
#include "observers/thread_order.hpp"

namespace warplab::emulator {

class RaceChecker final : public Observer {
public:
    explicit RaceChecker(Timeline& timeline) : timeline_(timeline) {}

    [[nodiscard]] bool wants_accesses() const override { return true; }
    void access(const Access& access) override;
    void barrier(const Block& block) override { order_->barrier(block); }
    void warp_barrier(const Warp& warp, Mask lanes) override { order_->warp_barrier(warp, lanes); }
    void fence(const Warp& warp) override { order_->fence(*warp.block); }
    void block_begins(const Block& block) override { order_->begin(block); }
    void launch_begins(const Grid& grid) override;
    void launch_ends(const Grid& /*grid*/) override { races_->report_all(); }

private:
    class Visit;

    void meet(const Region& region, ArrayHistory& history);
    void check_hazards(const Access& access, const Access::Part& part, const ArrayHistory& history) const;

    Timeline& timeline_;
    Time start_ = 0;
    Time horizon_ = 0;
    std::optional<ThreadOrder> order_;
    std::optional<RaceList> races_;
    /// The arrays that the kernel may write to. The reads of any other can race with no thread, and need no
    /// stamps. Empty if every read needs them.
    std::optional<std::set<const Region*>> written_;
};

}  // namespace warplab::emulator
