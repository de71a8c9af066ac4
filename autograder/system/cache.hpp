// Keeps whatever is slow to make between runs: compiled code and baseline times.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "system/files.hpp"

namespace warplab {

/// The content that is stored under this key, or else what `make` returns, which is then stored. The key
/// must hold every input. Content that is damaged, or that `is_current` refuses, is made again. A cache that
/// cannot be written to costs only time. `kind` is a word that begins the file's name.
std::string cached(std::string_view kind, std::string_view key, const std::function<std::string()>& make,
                   const std::function<bool(std::string_view)>& is_current = {});

/// Stands in a key for a file of the system's, which is replaced but never edited: its path, size and time.
std::string stamp_of(const fs::path& file);

}  // namespace warplab
