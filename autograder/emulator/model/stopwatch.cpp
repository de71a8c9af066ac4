#include "model/stopwatch.hpp"

namespace warplab::emulator {
namespace {

constexpr double micro = 1e-6;
constexpr double giga = 1e9;

bool is_on_card(const Region* region) {
    return region != nullptr && !region->on_host;
}

}  // namespace

double Stopwatch::time_of(const Clock& event) const {
    double seconds = host_;
    for (const auto& [stream, start] : event) {
        auto last = ends_.upper_bound({stream, start});
        if (last != ends_.begin() && (--last)->first.first == stream)
            seconds = std::max(seconds, last->second);
    }
    return seconds;
}

double Stopwatch::queue(Period period, Engine engine, double seconds, double exclusive_seconds) {
    host_ += card_.rates.call_us * micro;
    const double start = std::max(time_of(timeline_.current_clock()), free_at_[engine]);
    free_at_[engine] = start + exclusive_seconds;
    latest_ = {period.kind, period.bytes, start - start_, start - start_ + seconds};
    if (on_period) on_period(latest_);
    return ends_[{timeline_.current().stream, timeline_.current().start}] = start + seconds;
}

void Stopwatch::add_launch(const Grid& grid, unsigned registers, unsigned spilled) {
    const LaunchTime time = emulator::time_of(card_, meter.load());
    queue({"launch"}, kernels, time.seconds, time.exclusive_seconds);
    estimate_.is_sampled = estimate_.is_sampled || grid.blocks_ended < grid.launch.blocks();

    constexpr std::size_t most_kinds = 1000;
    const LaunchEstimate own{grid.launch.kernel.routine->name,
                             grid.launch.blocks(),
                             grid.launch.threads(),
                             0,
                             0,
                             time.bound,
                             time.occupancy,
                             time.occupancy_limit,
                             registers,
                             spilled};
    std::vector<LaunchEstimate>& launches = estimate_.launches;
    auto same = std::ranges::find_if(launches, [&](const LaunchEstimate& each) {
        return each.blocks == own.blocks && each.threads == own.threads && each.kernel == own.kernel;
    });
    if (same == launches.end() && launches.size() == most_kinds) return;
    if (same == launches.end()) same = launches.insert(same, own);
    if (time.seconds * 1e3 * static_cast<double>(same->count) > same->ms) same->bound = time.bound;
    same->count += 1;
    same->ms += time.seconds * 1e3;
    same->operations += meter.load().operations;
    same->memory_bytes += meter.load().memory.memory_bytes;
}

void Stopwatch::add_copy(const Region* to, const Region* from, std::size_t bytes) {
    const Rates& rates = card_.rates;
    const auto size = static_cast<double>(bytes);
    const bool is_cached =
        is_on_card(to) && meter.caches.pass_through(*to, size * (is_on_card(from) ? 2 : 1));
    double rate = rates.pinned_bytes;
    if (from == nullptr) rate = rates.pageable_upload_bytes;
    if (to == nullptr) rate = rates.pageable_download_bytes;
    Engine engine = is_on_card(to) ? uploads : downloads;
    if (is_on_card(to) && is_on_card(from)) {
        rate = (is_cached ? rates.l2_bytes : rates.memory_bytes) / 2;
        engine = kernels;
    }
    const double moving = size / rate / giga;
    const double seconds = moving + (engine == kernels ? rates.launch_us : rates.copy_us) * micro;
    constexpr std::array kinds{"copy", "upload", "download"};
    const double end = queue({kinds.at(engine), bytes}, engine, seconds, moving);
    estimate_.copies_ms += seconds * 1e3;
    // The host itself moves ordinary memory into the driver's buffers, which are small.
    constexpr double buffer_bytes = 1U << 20U;
    if (from == nullptr) host_ = size > buffer_bytes ? end : host_ + moving;
}

void Stopwatch::add_fill(const Region& region, std::size_t bytes) {
    const auto size = static_cast<double>(bytes);
    const double rate =
        meter.caches.pass_through(region, size) ? card_.rates.l2_bytes : card_.rates.memory_bytes;
    const double seconds = card_.rates.launch_us * micro + size / rate / giga;
    queue({"fill", bytes}, kernels, seconds, size / rate / giga);
    estimate_.copies_ms += seconds * 1e3;
}

void Stopwatch::add_library_call(std::size_t instructions) {
    const double cycles =
        static_cast<double>(instructions) / warp_size * card_.rates.float_cycles / card_.multiprocessors;
    const double seconds = card_.rates.launch_us * micro + cycles / (card_.clock_khz * 1e3);
    queue({"library"}, kernels, seconds, seconds);
    estimate_.libraries_ms += seconds * 1e3;
}

void Stopwatch::add_library_bytes(std::size_t bytes) {
    const double seconds = static_cast<double>(bytes) / card_.rates.memory_bytes / giga;
    free_at_[kernels] += seconds;
    latest_.end += seconds;
    if (on_period) on_period(latest_);
    ends_[{timeline_.current().stream, timeline_.current().start}] += seconds;
    estimate_.libraries_ms += seconds * 1e3;
}

void Stopwatch::add_allocation(const Region& region, bool is_pooled) {
    constexpr std::size_t largest_small = 1U << 20U;  // The driver carves those out of a block that it keeps.
    const Rates& rates = card_.rates;
    const auto size = static_cast<double>(region.size);
    const double both = region.on_host
                            ? rates.pinned_allocation_us * micro + size / rates.pinned_allocated_bytes / giga
                        : is_pooled || region.size <= largest_small
                            ? rates.small_allocation_us * micro
                            : rates.allocation_us * micro + size / rates.allocated_bytes / giga;
    host_ += allocations_[&region] = both / 2;
    estimate_.allocations_ms += both / 2 * 1e3;
}

void Stopwatch::add_release(const Region& region) {
    const auto found = allocations_.extract(&region);
    if (!found) return;
    host_ += found.mapped();
    estimate_.allocations_ms += found.mapped() * 1e3;
}

void Stopwatch::wait_for(const Clock& event) {
    if (const double end = time_of(event); end > host_) host_ = end + card_.rates.wait_us * micro;
    std::erase_if(ends_, [&](const auto& entry) { return entry.second <= host_; });
}

void Stopwatch::wait_for_all() {
    Clock all;
    for (const auto& [operation, end] : ends_) all[operation.first] = operation.second;
    wait_for(all);
}

void Stopwatch::restart() {
    wait_for_all();
    start_ = host_;
    estimate_ = {};
    allocations_.clear();
    meter.caches.flush();
}

TimeEstimate Stopwatch::read(bool keeps_workspaces) {
    wait_for_all();
    TimeEstimate estimate = estimate_;
    estimate.ms = (host_ - start_) * 1e3;
    for (const auto& [region, seconds] : allocations_) {
        if (!keeps_workspaces) break;
        estimate.ms -= seconds * 1e3;
        estimate.allocations_ms -= seconds * 1e3;
    }
    for (LaunchEstimate& each : estimate.launches) {
        each.kernel = source_name(each.kernel);
        for (double* sum : {&each.ms, &each.operations, &each.memory_bytes})
            *sum /= static_cast<double>(each.count);
    }
    return estimate;
}

}  // namespace warplab::emulator
