// Colour and progress, where a person is watching.
#pragma once

#include <string>
#include <string_view>

namespace warplab {

enum class Ink { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

/// Whether standard output is a terminal that shows colour, and NO_COLOR does not forbid it.
bool wants_colour();

/// The text in that ink if `colour` is set.
std::string paint(std::string_view text, Ink chosen, bool colour = wants_colour());

/// Replaces the status line on standard error, if that is a terminal. Empty text removes it.
void show_status(std::string_view text);

}  // namespace warplab
