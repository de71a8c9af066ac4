#include "system/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "system/text.hpp"

namespace warplab {
namespace {

bool is_terminal(int descriptor) {
    const char* kind = std::getenv("TERM");
    return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

bool wants_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    return is_terminal(STDOUT_FILENO) && (refusal == nullptr || *refusal == '\0');
}

std::string paint(std::string_view text, Ink chosen, bool colour) {
    return colour ? fmt::format("\033[{}m{}\033[0m", static_cast<int>(chosen), text) : std::string(text);
}

void show_status(std::string_view text) {
    constexpr std::size_t width = 78;  // A line that wraps could not be replaced.
    if (is_terminal(STDERR_FILENO)) fmt::print(stderr, "\r{}\033[K", printable(text.substr(0, width)));
}

}  // namespace warplab
