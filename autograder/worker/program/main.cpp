// The worker: the process in which a student's function runs. It moves arrays, calls and times, and judges
// nothing.
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstring>

#include "worker/entry.hpp"
#include "worker/program/faults.hpp"
#include "worker/program/harness.hpp"
#include "worker/program/intercept.hpp"
#include "worker/program/ledger.hpp"
#include "worker/program/marks.hpp"

/// The linker makes this another name for the exercise's entry.
extern "C" void warplab_entry(const warplab::Arguments& arguments);

namespace warplab::worker {
namespace {

/// One region's memory on the device or in pinned pages. It stays in place while its size does.
class Staging {
public:
    char* reserve(Place place, std::size_t size) {
        if (memory_ != nullptr && (place != place_ || size != size_)) {
            record_release(memory_);
            check_machine(place_ == Place::device ? __real_cudaFree(memory_) : __real_cudaFreeHost(memory_),
                          "freeing an array");
            memory_ = nullptr;
        }
        if (memory_ == nullptr) {
            check_machine(place == Place::device ? __real_cudaMalloc(&memory_, size)
                                                 : __real_cudaMallocHost(&memory_, size),
                          "allocating an array");
            record_allocation(memory_, size, place, Owner::worker);
        }
        place_ = place;
        size_ = size;
        return static_cast<char*>(memory_);
    }

private:
    void* memory_ = nullptr;
    Place place_ = Place::device;
    std::size_t size_ = 0;
};

/// Fills the L2 cache with other data, so that a timed call reads its inputs from memory.
void flush_cache() {
    static Staging scratch;
    int size = 0;
    check_machine(cudaDeviceGetAttribute(&size, cudaDevAttrL2CacheSize, 0), "asking for the cache's size");
    const std::size_t bytes = 2 * static_cast<std::size_t>(size);
    check_machine(__real_cudaMemset(scratch.reserve(Place::device, bytes), 0, bytes), "flushing the cache");
    check_machine(cudaDeviceSynchronize(), "flushing the cache");
}

class Session final : public Arguments {
public:
    explicit Session(int arena_file) : arena_file_(arena_file) {}

    protocol::Reply serve(const protocol::Request& request) {
        request_ = request;
        protocol::Reply reply{};
        if (request.step == protocol::Step::load) load();
        if (request.step == protocol::Step::call) reply.milliseconds = call();
        if (request.step == protocol::Step::collect) collect();
        reply.live_bytes = live_bytes();
        reply.peak_bytes = peak_bytes();
        reply.lost_bytes = lost_bytes();
        reply.frames = likeliest_leak();
        reply.usage = usage();
        reply.arena_address = reinterpret_cast<std::uintptr_t>(arena_);
        return reply;
    }

private:
    void map_arena() {
        if (request_.arena_size == arena_size_) return;
        pin_arena(false);
        if (arena_ != nullptr) munmap(arena_, arena_size_);
        arena_size_ = request_.arena_size;
        void* mapped =
            mmap(nullptr, arena_size_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, arena_file_, 0);
        if (mapped == MAP_FAILED) fail("machine", "The arrays could not be mapped", std::strerror(errno));
        arena_ = static_cast<char*>(mapped);
    }

    /// Pinned pages are copied several times as fast. If pinning fails, the copies are only slower.
    void pin_arena([[maybe_unused]] bool wanted) {
#ifndef WARPLAB_EMULATED
        if (wanted == pinned_) return;
        pinned_ = wanted;
        const cudaError_t status = wanted ? cudaHostRegister(arena_, arena_size_, cudaHostRegisterDefault)
                                          : cudaHostUnregister(arena_);
        if (status != cudaSuccess) cudaGetLastError();
#endif
    }

    /// Timed calls are large and many. An array that the student's code finds in the arena must stay
    /// pageable.
    [[nodiscard]] bool is_worth_pinning() const {
        for (std::size_t i = 0; i < request_.region_count; ++i) {
            if (request_.regions[i].place == Place::host) return false;
        }
        return request_.timed;
    }

    void load() {
        starts_.fill(hollow_array());
        if (request_.launches == protocol::Launches::validate) return;
        map_arena();
        pin_arena(is_worth_pinning());
        // The driver carves small allocations out of a 2 MiB block, and mapping one takes far longer than
        // many a kernel. This keeps one mapped, as it would be in a real program.
        small_block_.reserve(Place::device, 1);
        for (std::size_t i = 0; i < request_.region_count; ++i) {
            const protocol::Region& region = request_.regions[i];
            starts_[i] = arena_ + region.offset;
            if (region.place == Place::host) continue;
            starts_[i] = staging_[i].reserve(region.place, region.extent());
            check_machine(
                __real_cudaMemcpy(starts_[i], arena_ + region.offset, region.extent(), cudaMemcpyDefault),
                "uploading an array");
            warplabNameArray(starts_[i], region.name.data());
            if (!region.has_input) warplabForgetContents(starts_[i]);
        }
        check_machine(cudaDeviceSynchronize(), "uploading the arrays");
    }

    double call() {
        intercept_as(request_);
        if (request_.launches == protocol::Launches::validate) {
            warplab_entry(*this);
            return 0;
        }
        if (request_.timed) flush_cache();
        warplabBeginMeasurement();
        const auto start = std::chrono::steady_clock::now();
        warplab_entry(*this);
        const cudaError_t status = cudaDeviceSynchronize();  // Every stream, not only the default one.
        const auto stop = std::chrono::steady_clock::now();
        warplabEndMeasurement();
        std::fflush(stdout);
        check_student(status, "waiting for the kernels");
        check_student(cudaGetLastError(), "a call whose result was ignored");
        collect_marks();
        return std::chrono::duration<double, std::milli>(stop - start).count();
    }

    void collect() {
        for (std::size_t i = 0; i < request_.region_count; ++i) {
            const protocol::Region& region = request_.regions[i];
            if (region.place == Place::host) continue;
            warplabRequireDefined(starts_[i]);
            check_student(
                __real_cudaMemcpy(arena_ + region.offset, starts_[i], region.extent(), cudaMemcpyDefault),
                "reading the arguments back (was one freed, or the device reset?)");
        }
        for (const std::string& upload : recorded_uploads()) take_as_output(upload);
    }

    void take_as_output(std::string_view upload) {
        char* output = nullptr;
        for (std::size_t i = 0; i < request_.region_count; ++i) {
            const protocol::Region& region = request_.regions[i];
            char* data = arena_ + region.offset + region.guard;
            if (region.has_input && upload == std::string_view(data, region.size)) return;
            if (!region.has_input && upload.size() == region.size) output = data;
        }
        if (output != nullptr) upload.copy(output, upload.size());
    }

    [[nodiscard]] void* find_buffer(const char* name) const override {
        for (std::size_t i = 0; i < request_.region_count; ++i) {
            const protocol::Region& region = request_.regions[i];
            if (std::strcmp(region.name.data(), name) == 0) return starts_[i] + region.guard;
        }
        fail("machine", "The lesson's entry asks for an array that the case lacks", name);
    }

    [[nodiscard]] double find_scalar(const char* name) const override {
        for (std::size_t i = 0; i < request_.scalar_count; ++i) {
            if (std::strcmp(request_.scalars[i].name.data(), name) == 0) return request_.scalars[i].value;
        }
        fail("machine", "The lesson's entry asks for a number that the case lacks", name);
    }

    int arena_file_;
    char* arena_ = nullptr;
    std::size_t arena_size_ = 0;
    [[maybe_unused]] bool pinned_ = false;
    protocol::Request request_{};
    Staging small_block_;
    std::array<Staging, protocol::max_arguments> staging_;
    std::array<char*, protocol::max_arguments> starts_{};
};

/// The grader's first message carries the arena's descriptor.
int receive_arena() {
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{nullptr, 0, &data, 1, control.data(), control.size(), 0};
    if (recvmsg(channel(), &message, 0) <= 0 || message.msg_controllen == 0) _exit(EXIT_FAILURE);
    int descriptor = -1;
    std::memcpy(&descriptor, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof descriptor);
    return descriptor;
}

}  // namespace
}  // namespace warplab::worker

int main() {
    using namespace warplab;
    worker::Session session(worker::receive_arena());
    protocol::Request request{};
    while (recv(worker::channel(), &request, sizeof request, 0) == sizeof request) {
        worker::send_reply(session.serve(request));
    }
    _exit(EXIT_SUCCESS);
}
