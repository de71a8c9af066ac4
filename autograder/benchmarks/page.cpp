#include "benchmarks/page.hpp"

#include <fmt/format.h>

#include "system/errors.hpp"

namespace warplab::bench {

std::string page_with(const fs::path& page, const std::string& set, const std::string& text) {
    const std::string opening = "<!-- bench: " + set + " -->";
    std::string content = read_file(page);
    const std::size_t start = content.find(opening);
    const std::size_t end = content.find("<!-- end -->", start);
    // Another set's table must not be swallowed for want of a closing line.
    if (end == std::string::npos || content.find("<!-- bench:", start + 1) < end)
        throw InputError(fmt::format("{} lacks the lines {} and <!-- end -->", page.string(), opening));
    return content.replace(start, end - start, opening + "\n\n" + text + "\n");
}

}  // namespace warplab::bench
