#include "authoring/mutations.hpp"

#include <map>
#include <regex>

#include "system/text.hpp"

namespace warplab {
namespace {

struct Slip {
    const char* kind;
    std::regex right;
    const char* wrong;
};

const std::vector<Slip>& slips() {
    // An argument, with calls nested once.
    const std::string argument = R"(((?:[^,()]|\((?:[^()]|\([^()]*\))*\))+?))";
    static const std::vector<Slip> all{
        {"swapped launch", std::regex("<<<" + argument + ", " + argument + "(,|>>>)"), "<<<$2, $1$3"},
        {"fixed grid", std::regex("<<<" + argument + ","), "<<<64,"},
        {"one block", std::regex("<<<" + argument + ","), "<<<1,"},
        {"rounds down", std::regex(R"( \+ \w+ - 1\) /)"), ") /"},
        {"no barrier", std::regex(R"(__sync(threads|warp)\(\);)"), ""},
        {"no guard", std::regex(R"(if \(.*\) (return|continue|break);)"), ""},
        {"no call", std::regex(R"(CUDA_CHECK\(cuda(Free|Memset|Memcpy|\w+Synchronize|StreamWait).*\);)"),
         "{}"},
        {"count for bytes", std::regex(R"( \* sizeof\(\w+\)|sizeof\(\w+\) \* )"), ""},
        {"wrong direction", std::regex("cudaMemcpy(Host|Device)To(Host|Device)"), "cudaMemcpy$2To$1"},
        {"no atomic", std::regex(R"(atomicAdd\()" + argument + ", " + argument + R"(\);)"), "*($1) += $2;"},
        {"no atomic", std::regex(R"(atomicOr\()" + argument + ", " + argument + R"(\);)"), "*($1) |= $2;"},
        {"no block index", std::regex(R"(blockIdx\.x)"), "0u"},
        {"block for thread", std::regex(R"(threadIdx\.x)"), "blockIdx.x"},
        {"block for grid", std::regex(R"(gridDim\.x)"), "blockDim.x"},
        {"one too many", std::regex(R"((for \([^;]*;[^;]*?) < )"), "$1 <= "},
        {"one too few", std::regex(R"((for \([^;]*;[^;]*?) <= )"), "$1 < "},
        {"loose guard", std::regex(R"((if \([^;]*?) >= )"), "$1 > "},
        {"loose guard", std::regex(R"((if \(\w+) < ([\w.]+\)))"), "$1 <= $2"},
        {"starts at 1", std::regex(R"((for \(\w+ \w+ = )0;)"), "$011;"},
        {"not summed",
         std::regex(
             R"(^(\s*(?:(?:if|for) \(.*\) )?[\w.\[\]]+) \+= ((?!first|std::size_t)[^;()]*(?:\(.*\))?[^;()]*;\s*)$)"),
         "$1 = $2"},
        {"not set", std::regex(R"(^(\s*(?:float|double|int) \w+) = (0|0\.0f?|INFINITY);)"), "$1;"},
        {"no offset", std::regex(R"(([^.])\bfirst \+ | \+ first\b)"), "$1"},
    };
    return all;
}

}  // namespace

std::vector<Mutant> mutants_of(const std::string& source) {
    std::vector<Mutant> mutants;
    std::map<std::string, int> names;
    const std::vector<std::string> lines = split(source, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string code = lines[i].substr(0, lines[i].find("//"));
        for (const Slip& slip : slips()) {
            if (!std::regex_search(code, slip.right)) continue;
            std::vector<std::string> edited = lines;
            edited[i] =
                std::regex_replace(code, slip.right, slip.wrong, std::regex_constants::format_first_only);
            if (edited[i] == code) continue;
            const bool removes = trim(edited[i]).empty() || trim(edited[i]) == "{}";
            std::string name = std::string(slip.kind) + ": " + std::string(trim(removes ? code : edited[i]));
            if (const int seen = ++names[name]; seen > 1) name += " (" + std::to_string(seen) + ")";
            mutants.push_back({name, join(edited, "\n") + "\n"});
        }
    }
    return mutants;
}

}  // namespace warplab
