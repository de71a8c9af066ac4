#include "trace/tracer.hpp"

namespace warplab::emulator {
namespace {

// A weight is about the bytes that something takes in the page.
constexpr std::size_t step_weight = 75;
constexpr std::size_t usual_weight = 2'800'000;  // With this much recorded, only the focus is still taken.
constexpr std::size_t launch_weight = 1'800'000;
constexpr std::size_t least_launch_weight = 100'000;
constexpr std::size_t focus_weight = 600'000;
constexpr std::size_t most_others_weight = 200'000;
constexpr std::uint64_t lead = 12'000;  // Warp instructions that are recorded before a moment.
constexpr std::int64_t usual_launches = 24;
constexpr std::size_t most_whole_grid = 12;
constexpr std::size_t most_periods = 400;
constexpr std::size_t most_touchers = 2;

void report_trace(const char* kind, Json entry) {
    append({{"trace", {{kind, std::move(entry)}}}});
}

}  // namespace

void Tracer::choose_blocks(const Grid& grid) {
    grid_ = &grid;
    const std::size_t blocks = grid.launch.blocks();
    if (launches_ < usual_launches && weight_ < usual_weight) {
        for (std::size_t block = 0; block < (blocks <= most_whole_grid ? blocks : 2); ++block) chosen_[block];
        chosen_[blocks - 1];
        const std::size_t share =
            std::min(launch_weight, (usual_weight - weight_) * 2 / 3 + least_launch_weight) / chosen_.size();
        for (auto& [number, block] : chosen_) block.allowance = share;
    }
    for (const BlockInFocus& each : focus_.blocks) {
        const bool is_here =
            each.launch == launches_ || (each.launch == BlockInFocus::every_launch && weight_ < usual_weight);
        if (is_here && each.block < blocks)
            chosen_[each.block] = {std::max(focus_weight, chosen_[each.block].allowance), each.moment};
    }
}

void Tracer::block_begins(const Block& block) {
    if (const auto found = chosen_.find(block.number); found != chosen_.end())
        found->second.warps.resize(block.warps.size());
}

WarpSteps* Tracer::steps_of(const Warp& warp) {
    const auto found = chosen_.find(warp.block->number);
    if (found == chosen_.end()) return nullptr;
    Chosen& block = found->second;
    const bool is_early = grid_->steps + lead < block.moment;
    block.is_late = block.is_late || is_early;
    block.is_cut = block.is_cut || (block.weight > block.allowance && grid_->steps > block.moment);
    if (is_early || block.is_cut) return nullptr;
    WarpSteps& own = block.warps[warp.first_thread % threads_per_block / warp_size];
    own.thins = block.weight > block.allowance / 3 && grid_->steps > block.moment;
    return &own;
}

void Tracer::charge(const Warp& warp, std::size_t weight) {
    chosen_[warp.block->number].weight += weight;
    weight_ += weight;
}

void Tracer::instructions(const Warp& warp, std::span<const Instruction> run, Mask lanes) {
    WarpSteps* own = steps_of(warp);
    if (own == nullptr) return;
    const std::size_t before = own->steps.size();
    own->finish_run(lines_, warp, run, lanes, memory_.accesses.size());
    charge(warp, (own->steps.size() - before) * step_weight);
}

void Tracer::write_begins(const Access& access) {
    if (access.step.instruction.is_private || steps_of(access.step.warp()) == nullptr) return;
    const std::size_t before = memory_.weight;
    for (const Access::Part& part : access.parts()) {
        if (is_traced(*part.region)) memory_.reveal(access, part);
    }
    charge(access.step.warp(), memory_.weight - before);
}

bool Tracer::watch(const Access& access, const Access::Part& part) {
    const std::uint64_t offset = focus_.watched - part.region->address;
    bool touches = false;
    for_each_lane(offset < part.region->size ? part.lanes : 0,
                  [&](unsigned lane) { touches = touches || offset - access.offsets[lane] < access.size; });
    if (touches && part.region->space == Space::global && touchers_.size() < most_touchers)
        touchers_.insert(access.step.frame.block->number);
    return touches;
}

void Tracer::access(const Access& access) {
    const Step& step = access.step;
    for (const Access::Part& part : access.parts()) {
        if (!is_traced(*part.region)) continue;
        const bool is_watched = watch(access, part);
        const bool writes = step.instruction.op != Op::load;
        const bool others_fit = others_weight_ <= most_others_weight;
        const std::size_t before = memory_.weight;
        if (WarpSteps* own = steps_of(step.warp())) {
            const std::size_t steps_before = own->steps.size();
            own->reach(lines_, step, memory_.accesses.size());
            if (is_watched) own->keep();
            own->add_access(memory_.accesses.size());
            if (writes || !own->is_skipping()) {
                memory_.reveal(access, part);
                memory_.add(access, part, writes || !others_fit);
            }
            charge(step.warp(), memory_.weight - before + (own->steps.size() - steps_before) * step_weight);
        } else if (writes && others_fit && part.region->space == Space::global &&
                   memory_.shows(access, part)) {
            memory_.add(access, part, true);
            others_weight_ += memory_.weight - before;
            weight_ += memory_.weight - before;
        }
    }
}

void Tracer::access_fails(const Step& step, const Region* region, std::size_t size) {
    WarpSteps* own = steps_of(step.warp());
    if (own == nullptr) return;
    own->reach(lines_, step, memory_.accesses.size());
    own->keep();
    if (region == nullptr || !is_traced(*region) || step.instruction.base == no_register) return;
    own->add_access(memory_.accesses.size());
    memory_.add_failed(step, *region, size);
}

void Tracer::barrier(const Block& block) {
    const auto found = chosen_.find(block.number);
    if (found == chosen_.end()) return;
    for (WarpSteps& warp : found->second.warps) warp.pass_barrier(memory_.accesses.size());
}

void Tracer::report_launch() {
    const Grid& grid = *std::exchange(grid_, nullptr);
    Json blocks = Json::array();
    for (auto& [number, block] : std::exchange(chosen_, {})) {
        const bool is_thinned = std::ranges::any_of(block.warps, &WarpSteps::is_thinned);
        Json warps = Json::array();
        for (WarpSteps& warp : block.warps) warps.push_back(std::move(warp.steps));
        if (!warps.empty())
            blocks.push_back({{"number", number},
                              {"late", block.is_late},
                              {"cut", block.is_cut},
                              {"thinned", is_thinned},
                              {"warps", std::move(warps)}});
    }
    TracedArrays memory = std::exchange(memory_, {});
    const bool is_stale = std::exchange(others_weight_, 0) > most_others_weight;
    const std::set<std::size_t> touchers = std::exchange(touchers_, {});
    const std::int64_t number = launches_++;
    if (blocks.empty() && number >= static_cast<std::int64_t>(most_periods)) return;
    const std::string kernel = source_name(grid.launch.kernel.routine->name);
    Json launch{{"number", number},           {"kernel", kernel},    {"grid", grid.launch.grid},
                {"block", grid.launch.block}, {"stale", is_stale},   {"touchers", touchers},
                {"files", lines_.files},      {"moment", grid.steps}};
    launch["blocks"] = std::move(blocks);
    launch["arrays"] = std::move(memory.arrays);
    launch["contents"] = std::move(memory.contents);
    launch["accesses"] = std::move(memory.accesses);
    report_trace("launch", std::move(launch));
}

void Tracer::report_period(const Period& period) {
    if (++periods_ == most_periods + 1) report_trace("more", true);
    if (periods_ > most_periods) return;
    const Operation& operation = timeline_.current();
    Json entry{{"id", operation.start},       {"name", operation.name}, {"kind", period.kind},
               {"stream", operation.stream},  {"bytes", period.bytes},  {"frames", operation.frames},
               {"start", period.start * 1e3}, {"end", period.end * 1e3}};
    if (std::string_view(period.kind) == "launch") entry["launch"] = launches_ - 1;
    report_trace("operation", std::move(entry));
}

void Tracer::report_fault(const Fault& fault, bool is_the_end) {
    Json places = Json::array();
    for (const Place& place : fault.places) {
        if (place.thread) places.push_back({{"action", place.action}, {"thread", *place.thread}});
    }
    Json entry{{"title", fault.title}, {"places", places}};
    if (grid_ != nullptr) entry.update({{"launch", launches_}, {"moment", grid_->steps}});
    if (fault.subject) entry.update({{"address", fault.subject->address}, {"offset", fault.subject->offset}});
    report_trace("fault", std::move(entry));
    if (is_the_end && grid_ != nullptr) report_launch();
}

}  // namespace warplab::emulator
