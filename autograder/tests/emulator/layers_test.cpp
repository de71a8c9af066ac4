// The emulator's folders depend on one another one way.
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "catch.hpp"

TEST_CASE("a folder of the emulator includes only from those before it") {
    const std::vector<std::string> layers{"terms",  "report",  "parser",   "memory",    "arithmetic",
                                          "loader", "core",    "streams",  "observers", "model",
                                          "trace",  "runtime", "libraries"};
    const auto root = std::filesystem::path(__FILE__).parent_path() / "../../emulator";
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(root / *layer)) {
            std::ifstream stream(file);
            for (std::string line; std::getline(stream, line);) {
                INFO(file << ": " << line);
                for (auto later = layer + 1; later != layers.end(); ++later) {
                    if (line.starts_with("#include"))
                        CHECK(line.find('"' + *later + '/') == std::string::npos);
                }
            }
        }
    }
}
