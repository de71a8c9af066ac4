#include "check/secrets.hpp"

namespace warplab {

SandboxSettings sandbox_settings(const CourseFile& settings, const Backend& backend,
                                 const std::vector<fs::path>& more_secrets) {
    SandboxSettings sandbox{more_secrets, {backend.toolchain.link.front()}, settings.wrapper};
    for (const char* folder : {"solutions", "lessons", "starter", "autograder/tests", "work", ".git"})
        sandbox.secrets.push_back(kit_root() / folder);
    // The cache holds compiled solutions, which are none of another user's business.
    fs::permissions(cache_folder(), fs::perms::owner_all);
    sandbox.secrets.insert(sandbox.secrets.end(),
                           {cache_folder(), settings.private_lessons, settings.roster, settings.adjustments});
    if (settings.seed) sandbox.secrets.push_back(settings.file);
    if (!backend.emulated()) {
        for (const fs::path& tool : host_compilers()) sandbox.tools.push_back(tool);
    }
    if (backend.sanitizer) sandbox.tools.push_back(*backend.sanitizer);
    sandbox.memory = settings.sandbox_memory.value_or(sandbox.memory);
    sandbox.gpu = !backend.emulated();
    return sandbox;
}

}  // namespace warplab
