#include "worker/program/marks.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "worker/program/faults.hpp"
#include "worker/program/intercept.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void __cudaRegisterVar(void** handle, const void* shadow, const char* device_address,
                                  const char* name, int external, std::size_t size, int constant, int global);

namespace warplab::worker {
namespace {

/// How a program hands its device code to the runtime.
struct EmbeddedCode {
    int magic;
    int version;
    const void* code;
    const void* unused;
};

decltype(protocol::Usage::marks) marks_on_host{};  // Its address stands for the device's array.
bool is_marked = false;

}  // namespace

INTERCEPT_AS(void**, __cudaRegisterFatBinary, const EmbeddedCode* embedded) {
    const char* name = std::getenv("WARPLAB_MARKED");
    if (name == nullptr) return __real___cudaRegisterFatBinary(embedded);
    const int file = open(name, O_RDONLY | O_CLOEXEC);
    static EmbeddedCode marked = *embedded;
    marked.code =
        mmap(nullptr, static_cast<std::size_t>(lseek(file, 0, SEEK_END)), PROT_READ, MAP_PRIVATE, file, 0);
    if (marked.code == MAP_FAILED) fail("machine", "The marked device code could not be read", name);
    void** handle = __real___cudaRegisterFatBinary(&marked);
    __cudaRegisterVar(handle, &marks_on_host, "warplab_marks", "warplab_marks", 0, sizeof marks_on_host, 0,
                      0);
    is_marked = true;
    return handle;
}
// NOLINTEND(bugprone-reserved-identifier)

void collect_marks() {
    if (!is_marked) return;
    check_machine(__real_cudaMemcpyFromSymbol(&usage().marks, &marks_on_host, sizeof marks_on_host, 0,
                                              cudaMemcpyDeviceToHost),
                  "reading the marks");
}

}  // namespace warplab::worker
