// Runs independent tasks side by side.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

namespace warplab {

/// Calls `task(i)` for each i below `count`, at most `jobs` at a time. An exception reaches the caller.
/// The caller's thread takes part, so a lone task runs on it.
template <class Task>
void in_parallel(std::size_t count, std::size_t jobs, const Task& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) task(i);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min(count, jobs))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (auto& helper : helpers) helper.get();
}

}  // namespace warplab
