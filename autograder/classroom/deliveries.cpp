#include "classroom/deliveries.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace warplab {
namespace {

/// A loose file beside the one folder, such as a README, does not count.
std::size_t common_folders_of(const std::vector<Arrival>& arrivals) {
    for (std::size_t depth = 0;; ++depth) {
        std::set<std::string> folders;
        for (const Arrival& arrival : arrivals) {
            if (arrival.path.size() > depth + 1) folders.insert(arrival.path[depth]);
        }
        if (folders.size() != 1) return depth;
    }
}

}  // namespace

void add_delivery(std::vector<SentFile>& files, std::vector<Arrival> arrivals, int run,
                  const std::string& download) {
    using Path = std::vector<std::string>;
    const std::size_t common = common_folders_of(arrivals);
    std::multimap<Path, SentFile> by_path;  // A zip can hold one path twice.
    for (SentFile& file : files) by_path.emplace(Path(file.arrival.path), std::move(file));
    std::vector<SentFile> added;
    for (Arrival& arrival : arrivals) {
        SentFile file{std::move(arrival), run, run, common, download};
        for (auto [entry, end] = by_path.equal_range(file.arrival.path); entry != end; ++entry) {
            const SentFile& old = entry->second;
            file.common_folders = std::min(common, old.common_folders);
            file.outdated = old.outdated;
            if (old.arrival.content == file.arrival.content) {
                file.first_run = old.first_run;
            } else if (old.outdated.contains(fingerprint(download + file.arrival.content))) {
                file = old;
            } else if (old.download != download) {
                file.outdated.insert(fingerprint(old.download + old.arrival.content));
            }
        }
        added.push_back(std::move(file));
    }
    for (const SentFile& file : added) {
        // An archive that could not be read has the path of the folder that it now is.
        for (Path path = file.arrival.path; !path.empty(); path.pop_back()) by_path.erase(path);
    }
    for (SentFile& file : added) by_path.emplace(Path(file.arrival.path), std::move(file));
    files.clear();
    for (auto& entry : by_path) files.push_back(std::move(entry.second));
}

}  // namespace warplab
