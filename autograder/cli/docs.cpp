// warplab docs
#include "cli/commands.hpp"

namespace warplab {

int docs_command(const std::string& out) {
    const fs::path folder = out.empty() ? home_folder() / "build" / "site" : fs::path(out);
    const Command build{
        .arguments = {"bash", kit_root() / "docs" / "site" / "build.sh", fs::absolute(folder)},
        .environment = {"WARPLAB_PROGRAM=" + own_program().string()},
        .attached = true};
    return run_command(build, no_time_limit).succeeded() ? 0 : 2;
}

}  // namespace warplab
