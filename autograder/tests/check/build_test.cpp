// The cache and the precompiled headers must change nothing about a build but its time.
#include "catch.hpp"
#include "check/backend.hpp"
#include "scoped_variable.hpp"

using namespace warplab;

TEST_CASE("a build is the same with a cold, a warm and a damaged cache") {
    if (!find_clang()) return;
    const ScratchFolder scratch;
    const ScopedVariable place("XDG_CACHE_HOME", scratch.path());
    const Toolchain toolchain = emulator_backend().toolchain;
    const Exercise exercise = find_exercise(load_course(kit_root()), "1.1");
    const fs::path file = scratch.path() / "mine.cu";
    const auto build = [&](const std::string& more) {
        write_file(file, read_file(exercise.starter()) + more);
        return build_program(toolchain, recipe_for(exercise, file));
    };
    const auto code_of = [](const Program& program) {
        return program.ptx.substr(0, program.ptx.find(".file"));
    };

    const std::string cold = code_of(build(""));
    CHECK(code_of(build("")) == cold);
    CHECK_THROWS_WITH(build("std::vector<int> lacks_its_include;\n"), "Compile error");
    for (const fs::path& entry : fs::directory_iterator(cache_folder()))
        fs::resize_file(entry, fs::file_size(entry) / 2);
    CHECK(code_of(build("")) == cold);

    write_file(scratch.path() / "ctype.h", "#error This takes the place of the system's.\n");
    CHECK_THROWS_WITH(build(""), "Compile error");
}
