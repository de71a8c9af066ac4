// The 16-bit formats, against the definition of each rounding.
#include <warplab/narrow_float.h>

#include <bit>
#include <cmath>
#include <random>

#include "catch.hpp"

using __warplab::Round;

TEST_CASE("every half and bfloat16 comes back from a double unchanged") {
    unsigned changed = 0;
    for (const auto format : {__warplab::f16, __warplab::bf16}) {
        for (unsigned bits = 0; bits < 0x10000; ++bits) {
            const double value = widen(format, bits);
            changed += narrow(format, value) == (std::isnan(value) ? 0x7FFF : bits) ? 0 : 1;
        }
    }
    CHECK(changed == 0);
    CHECK(widen(__warplab::f16, 1) == 0x1p-24);
    CHECK(widen(__warplab::bf16, 0xC049) == std::bit_cast<float>(0xC0490000U));
}

TEST_CASE("a number between two neighbours is rounded to the right one") {
    std::mt19937 random(16);
    for (const auto format : {__warplab::f16, __warplab::bf16}) {
        for (int i = 0; i < 500; ++i) {
            const auto below =
                static_cast<unsigned>(random() % static_cast<unsigned long>(format.infinity() - 1));
            const double middle = (widen(format, below) + widen(format, below + 1)) / 2;
            REQUIRE(narrow(format, middle) == below + below % 2);
            REQUIRE(narrow(format, middle * (1 + 1e-12)) == below + 1);
            REQUIRE(narrow(format, middle, Round::rz) == below);
            REQUIRE(narrow(format, middle, Round::ru) == below + 1);
            REQUIRE(narrow(format, -middle, Round::rd) == 0x8000 + below + 1);
        }
        CHECK(narrow(format, 1e300) == format.infinity());
        CHECK(narrow(format, 1e300, Round::rd) == format.infinity() - 1);
    }
}
