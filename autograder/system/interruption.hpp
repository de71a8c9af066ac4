// What must not outlive the program when Ctrl-C, SIGTERM or SIGHUP ends it.
#pragma once

#include <sys/types.h>

namespace warplab {

/// Changes the set of children's process groups, which a terminal's Ctrl-C does not reach. 0 stands for none.
/// Once such a signal has come, neither function returns: no thread goes on to report its effects as a fault.
void replace_group(pid_t old_id, pid_t new_id);

/// The same for temporary folders, with null for none. The path is not copied.
void replace_folder(const char* old_path, const char* new_path);

}  // namespace warplab
