// People's names, as services and people spell them.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace warplab {

/// The runs of letters and digits, in any script, in lower case and without accents.
std::vector<std::string> words_of(const std::string& name);

/// The same for "Doe, Jane", Canvas's "doejane" and the folder "doe_jane".
std::string letters_of(const std::string& name);

/// The letters of a name, whichever of its words comes first: "doejane" and "janedoe".
std::set<std::string> spellings_of(const std::string& name);

/// Whether every word of `name` occurs in `text`. That confirms an id, but is too weak to find anyone by.
bool bears_name(const std::string& text, const std::string& name);

}  // namespace warplab
