// The reports here are those of compute-sanitizer from CUDA 13.0 on an H100.
#include "check/sanitizer_log.hpp"

#include "catch.hpp"

using namespace warplab;

namespace {

std::optional<Finding> read(const std::string& report, bool host = false) {
    const Program program{.source = "mine.cu", .shown = "mine.cu", .text = "one\ntwo\n  three\n"};
    return read_sanitizer_log("========= COMPUTE-SANITIZER\n" + report, program,
                              [&](std::uint64_t) { return host; });
}

std::string bad_write(const std::string& fault) {
    return "========= Invalid __global__ write of size 4 bytes\n"
           "=========     at oob(float *, int)+0x80 in submission.cu:3\n"
           "=========     by thread (16,0,0) in block (2,1,0)\n"
           "=========     Access to 0x7f79f0800400 is " +
           fault + "\n========= \n";
}

}  // namespace

TEST_CASE("a clean log holds no finding") {
    CHECK_FALSE(read("the student's own output\n========= ERROR SUMMARY: 0 errors\n"));
}

TEST_CASE("a bad access names its line and thread") {
    const Finding finding = read(bad_write("out of bounds")).value();
    CHECK(finding.kind == FindingKind::out_of_bounds);
    CHECK(finding.sites.at(0).code == "three");
    CHECK(finding.sites.at(0).action == "thread 16 of block (2,1,0) writes");
    CHECK(read(bad_write("misaligned")).value().kind == FindingKind::misaligned);
    CHECK(read(bad_write("out of bounds"), true).value().kind == FindingKind::host_pointer);
}

TEST_CASE("a guard is advised only for an address that a thread to spare would reach") {
    const auto advice_at = [](const std::string& place) {
        return read(bad_write("out of bounds\n=========     and is " + place +
                              " the nearest allocation at 0x7f of size 400 bytes"))
            .value()
            .advice;
    };
    CHECK_THAT(advice_at("49 bytes after"), mentions("threads to spare"));
    CHECK_THAT(advice_at("4,097 bytes after"), !mentions("threads to spare"));
    CHECK_THAT(advice_at("4 bytes before"), !mentions("threads to spare"));
}

TEST_CASE("two writes on one line are not cured by a barrier alone") {
    CHECK_THAT(read("========= Error: Race reported between Write access at f()+0xc0 in submission.cu:1\n"
                    "=========     and Write access at f()+0xc0 in submission.cu:1 [4 hazards]\n")
                   .value()
                   .advice,
               mentions("element of its own"));
}

TEST_CASE("a race names both lines") {
    const Finding finding =
        read(
            "========= Error: Race reported between Write access at race(float *)+0xc0 in submission.cu:1\n"
            "=========     and Read access at race(float *)+0xf0 in submission.cu:2 [256 hazards]\n")
            .value();
    CHECK(finding.kind == FindingKind::race);
    CHECK(finding.sites.at(0).action == "one thread writes");
    CHECK(finding.sites.at(1).line == 2);
    CHECK_THAT(finding.advice, mentions("__syncthreads"));
}

TEST_CASE("a fault inside a toolkit header names the student's frame") {
    const Finding finding = read(
                                "========= Barrier error detected. Invalid arguments.\n"
                                "=========     at __syncwarp(unsigned int)+0x50 in sm_30_intrinsics.hpp:110\n"
                                "=========     by thread (0,0,0) in block (0,0,0)\n"
                                "=========         Device Frame: barrier(float *)+0x40 in submission.cu:2\n")
                                .value();
    CHECK(finding.kind == FindingKind::barrier);
    CHECK_THAT(finding.advice, mentions("mask"));
    CHECK(finding.sites.at(0).line == 2);
}
