// Runs compilers and their like in a program's folder.
#pragma once

#include "compile/program.hpp"
#include "compile/toolchain.hpp"

namespace warplab {

void append(Words& words, const Words& more);

/// With the compiler's limits, and in the program's sandbox if it has one. It can write only in the
/// folder that it runs in, which is the program's or one `below` it.
Outcome run_tool(Words command, const Words& more, const Program& program, const fs::path& below = {});

/// `selection` is one of nm's options, such as --undefined-only.
Words symbols_of(const Program& program, const std::string& object, const std::string& selection);

/// Puts a file into the program's folder, where a sandbox's user can read it.
void provide(const Program& program, const std::string& name, std::string_view content);

}  // namespace warplab
