// The copies of PTX by which a requirement is counted and tried.
#include "compile/marks.hpp"

#include "catch.hpp"

using namespace warplab;

namespace {

std::string ptx_with(const std::string& body) {
    return ".address_size 64\n.visible .entry kernel()\n{\n" + body + "\nret;\n}\n";
}

constexpr const char* shared_load = R"(ld(\.\w+)*\.shared)";

}  // namespace

TEST_CASE("a mark runs under its instruction's own guard") {
    const std::string ptx = ptx_with("@%p1 ld.shared.f32 %f1, [%rd1];\nst.global.f32 [%rd2], %f1;");
    CHECK_THAT(with_marks(ptx, {"vote", shared_load}),
               mentions("@%p1 red.global.add.u64 [warplab_marks+8], 1; @%p1 ld.shared.f32"));
}

TEST_CASE("a load whose result nothing reads gets no mark") {
    const std::string ptx = ptx_with("ld.volatile.shared.f32 %f1, [%rd1];\nst.global.f32 [%rd2], %f12;");
    CHECK(has_instruction(ptx, shared_load));
    CHECK_THAT(with_marks(ptx, {shared_load}), !mentions("red.global"));
}

TEST_CASE("an access through a plain pointer counts just where it reaches shared memory") {
    const std::string ptx = ptx_with("ld.f32 %f1, [%rd1+4];\nst.global.f32 [%rd2], %f1;");
    CHECK_THAT(with_marks(ptx, {shared_load}), mentions("isspacep.shared warplab_shared, %rd1;"));
    CHECK_THAT(without_instructions(ptx, shared_load), mentions("@!warplab_shared ld.f32 %f1"));
    CHECK_FALSE(has_instruction(ptx_with("ld.global.f32 %f1, [%rd1];"), shared_load));
}
