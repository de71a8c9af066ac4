#include "compile/stand_ins.hpp"

#include "compile/cuda_names.hpp"
#include "compile/own_sources.hpp"
#include "compile/tools.hpp"

namespace warplab {
namespace {

/// Programs come to rely on the standard headers that the real one includes.
std::string stand_in_for(const std::string& header) {
    Words includes{"stdint.h"};
    if (header.starts_with("cub/")) includes.emplace_back("cub/cub.cuh");
    if (header.starts_with("cooperative_groups/")) includes.emplace_back("cooperative_groups.h");
    if (header.starts_with("cublas")) includes.emplace_back("cublas_v2.h");
    if (header.starts_with("thrust/") || header.starts_with("cub/") || header.starts_with("cuda/"))
        append(includes, {"algorithm", "cfloat", "cstdint", "functional", "iostream", "limits", "vector"});
    std::string text = "#pragma clang system_header\n";
    for (const std::string& name : includes) text += "#include <" + name + ">\n";
    return text;
}

}  // namespace

void provide_stand_ins(const Program& program) {
    constexpr std::size_t longest_name = 100;
    for (const std::string& text : own_sources(program)) {
        for (const std::string& header : header_names_in(text)) {
            if (header.size() > longest_name || !family_of_header(header)) continue;
            if (fs::exists(kit_root() / "autograder/emulator/include" / header)) continue;
            const fs::path name = fs::path(stand_in_folder) / header;
            fs::path folder = program.folder;
            for (const fs::path& part : name.parent_path()) {
                fs::create_directory(folder /= part);
                fs::permissions(folder, fs::perms(0755));
            }
            provide(program, name, stand_in_for(header));
        }
    }
}

}  // namespace warplab
