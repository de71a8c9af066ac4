// Tells a file that uses CUDA which the emulator lacks from a file with a mistake in it.
#pragma once

#include <optional>
#include <string>

namespace warplab {

/// The real construct that the first error is about, as a noun phrase: "Thrust (thrust/sort.h)".
/// Nothing if that error may be the student's own, because the verdict `unsupported` gives no score.
/// `code` is the text of the file and of its own headers.
std::optional<std::string> unsupported_construct(const std::string& clang_or_linker_output,
                                                 const std::string& code = {});

}  // namespace warplab
