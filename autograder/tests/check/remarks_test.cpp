// Warnings as clang 14, nvcc 13 and g++ 12 word them, and the search for unchecked calls.
#include "check/remarks.hpp"

#include <fmt/format.h>

#include "catch.hpp"
#include "check/ignored_errors.hpp"

using namespace warplab;

namespace {

Result remarked(const std::string& warnings, const std::vector<Finding>& findings = {}) {
    const Program program{
        .source = "mine.cu", .shown = "mine.cu", .text = "a\nb\nc\nd\ne\nf\n", .warnings = warnings};
    Result result{.findings = findings};
    add_remarks(program, result);
    return result;
}

std::size_t count_ignored(const std::string& body, const std::string& before = "",
                          const std::string& header = "") {
    return ignored_errors({before + "\nvoid run() {\n" + body + "\n}\n", header}).size();
}

}  // namespace

TEST_CASE("each compiler's warnings become notes, once for each of the student's lines") {
    const Result result = remarked(
        "submission.cu:2:9: warning: unused variable 'x' [-Wunused-variable]\n"
        "    puts(\"submission.cu:5:1: warning: quoted\");\n"
        "submission.cu(2): warning #177-D: variable \"x\" was declared but never referenced\n"
        "submission.cu(3): warning #186-D: pointless comparison of unsigned integer with zero\n"
        "submission.cu(4): warning #177-D: function \"helper\" was declared but never referenced\n"
        "/usr/include/stdio.h:1:1: warning: not the student's\n");
    CHECK(result.notes ==
          std::vector<std::string>{"mine.cu:2: warning: unused variable 'x'",
                                   "mine.cu:3: warning: pointless comparison of unsigned integer with zero"});
}

TEST_CASE("only a few warnings are shown") {
    std::string warnings;
    for (int line = 1; line <= 6; ++line) warnings += fmt::format("submission.cu:{}:1: warning: odd\n", line);
    CHECK(remarked(warnings).notes.size() == 5);
    CHECK(remarked(warnings).notes.back() == "The compiler warns of 2 more lines.");
}

TEST_CASE("a missing return leads a failure that it can cause, and no other") {
    const std::string warnings =
        std::string("submission.cu:1:1: warning: odd\n") +
        GENERATE(
            "submission.cu:4:1: warning: non-void function does not return a value [-Wreturn-type]\n",
            "submission.cu(4): warning #940-D: missing return statement at end of non-void function \"f\"\n",
            "submission.cu:4:1: warning: control reaches end of non-void function [-Wreturn-type]\n");
    const Result wrong = remarked(warnings, {{.kind = FindingKind::not_a_number, .advice = "A guess."}});
    CHECK(wrong.findings.at(0).kind == FindingKind::not_a_number);
    CHECK(wrong.findings.at(0).sites.at(0).line == 4);
    CHECK(wrong.findings.at(1).advice.empty());
    CHECK(remarked(warnings, {{.kind = FindingKind::race}}).findings.size() == 1);
    CHECK(remarked(warnings).findings.empty());
    CHECK(remarked(warnings, {{.kind = FindingKind::mismatch}}).findings.size() == 2);
    CHECK(remarked(
              "submission.cu:4:1: warning: non-void function does not return a value in all control paths\n",
              {{.kind = FindingKind::mismatch}})
              .findings.size() == 1);
}

TEST_CASE("a call whose result is dropped is found") {
    for (const char* body :
         {"cudaMalloc(&p, f(n));", "if (n > 0) cudaMemset(p, 0, n);", "(void)cudaDeviceSynchronize();",
          "cudaMalloc(&p, n); cudaGetLastError();", "CHECK(cudaGetLastError()); cudaMalloc(&p, n);",
          "cudaMalloc(&p, n); // CHECK(cudaGetLastError());"}) {
        INFO(body);
        CHECK(count_ignored(body) == 1);
    }
    CHECK(count_ignored("launch(); cudaMemcpy(a, b, n, kind);",
                        "void launch() { CHECK(cudaGetLastError()); }") == 1);
    CHECK(ignored_errors({"/* two\nlines */ void f() {\n  cudaMalloc(&p, 1'000);\n}"}).at(0).line == 3);
}

TEST_CASE("any honest way of checking counts") {
    for (const char* body :
         {"CUDA_CHECK(cudaMalloc(&p, n));", "if (cudaMalloc(&p, n) != cudaSuccess) abort();",
          "const auto status = cudaMalloc(&p, n);", "code = (int)cudaMalloc(&p, n);",
          "return cudaMalloc(&p, n);", "cudaMalloc(&p, n) >> guard;", "cudaFree(p);",
          "puts(\"; cudaMalloc(&p, n);\");",
          "cudaMalloc(&p, n); cudaMemset(p, 0, n); if (cudaPeekAtLastError()) abort();"}) {
        INFO(body);
        CHECK(count_ignored(body) == 0);
    }
    const std::string macro =
        "#define VERIFY() do { \\\n auto e = cudaGetLastError(); if (e) abort(); } while (0)";
    CHECK(count_ignored("cudaMalloc(&p, n); VERIFY();", macro) == 0);
    CHECK(count_ignored("cudaMalloc(&p, n);", macro) == 1);
    CHECK(count_ignored("cudaMalloc(&p, n); verify();", "", macro + "\ninline void verify() { VERIFY(); }") ==
          0);
}
