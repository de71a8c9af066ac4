#include "catch.hpp"
#include "system/text.hpp"

TEST_CASE("valid UTF-8 is kept, and each broken character becomes one mark") {
    using warplab::valid_utf8;
    const std::string valid = "a\x7F \u0080 \u07FF \u0800 \uD7FF \uFFFF \U00010000 \U0010FFFF";
    CHECK(valid_utf8(valid) == valid);
    CHECK(valid_utf8("\xE9t\xE9") == "\uFFFDt\uFFFD");
    CHECK(valid_utf8("\xE2\x82!\xF0\x9F\x98") == "\uFFFD!\uFFFD");

    const char* forbidden = GENERATE("\xC0\xAF", "\xE0\x9F", "\xED\xA0", "\xF0\x8F", "\xF4\x90", "\xF5\x80");
    CHECK(valid_utf8(forbidden) == "\uFFFD\uFFFD");
}
