// Joins the device code of a program's files.
#pragma once

#include "parser/syntax.hpp"

namespace warplab::emulator {

/// The name that a file's definition gets if an earlier file has one of the same name.
std::string name_in_unit(const std::string& name, std::size_t unit);

/// Adds the module of file number `unit` to those of the files before it.
void link_module(Module& whole, Module part, std::size_t unit);

}  // namespace warplab::emulator
