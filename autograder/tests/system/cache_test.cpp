#include "system/cache.hpp"

#include "catch.hpp"
#include "full_disk.hpp"
#include "scoped_variable.hpp"
#include "system/errors.hpp"
#include "system/parallel.hpp"

using namespace warplab;

namespace {

/// An empty cache that counts how often something had to be made.
struct TestCache {
    ScratchFolder scratch;
    ScopedVariable place{"XDG_CACHE_HOME", scratch.path()};
    std::string content = std::string("a\0b", 3) + std::string(400'000, 'c');
    std::atomic<int> made = 0;

    bool gives(const std::string& key) {
        return content == cached("test", key, [&] {
                   ++made;
                   return content;
               });
    }
};

std::vector<fs::path> entries() {
    return {fs::directory_iterator(cache_folder()), {}};
}

void age(const fs::path& file, int days) {
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::days(days));
}

}  // namespace

TEST_CASE("an entry is made once for each key, even if many threads ask") {
    TestCache cache;
    in_parallel(8, 8, [&](std::size_t) { cache.gives("a"); });
    CHECK(cache.gives("a"));
    CHECK(cache.made == 1);
    CHECK(cache.gives("b"));
    CHECK(cache.made == 2);
}

TEST_CASE("a damaged entry is made again and mended") {
    TestCache cache;
    cache.gives("a");
    const std::string whole = read_file(entries().at(0));
    for (const std::string& damaged :
         {std::string(), whole.substr(0, 5), whole.substr(0, whole.size() / 2), "x" + whole.substr(1)}) {
        write_file(entries().at(0), damaged);
        CHECK(cache.gives("a"));
        CHECK(read_file(entries().at(0)) == whole);
    }
    CHECK(cache.made == 5);
}

TEST_CASE("an entry that is out of date is made again, and a failure stores nothing") {
    const TestCache cache;
    CHECK_THROWS_AS(cached("test", "a", []() -> std::string { throw MachineError("no"); }), MachineError);
    CHECK(entries().empty());
    const auto is_new = [](std::string_view content) { return content == "new"; };
    cached("test", "a", [] { return "old"; });
    CHECK(cached(
              "test", "a", [] { return "new"; }, is_new) == "new");
    CHECK(cached(
              "test", "a", [] { return "newer"; }, is_new) == "new");
}

TEST_CASE("a full disk or an unusable folder costs only time") {
    TestCache cache;
    CHECK(on_a_full_disk([&] { return cache.gives("a"); }));
    CHECK(entries().empty());
    const ScopedVariable unusable("XDG_CACHE_HOME", "/dev/null");
    CHECK(cache.gives("a"));
}

TEST_CASE("the longest unused entry makes room") {
    TestCache cache;
    const ScopedVariable limit("WARPLAB_CACHE_MB", "1");
    cache.gives("a");
    cache.gives("b");
    for (const fs::path& file : entries()) age(file, 1);
    for (const char* key : {"a", "c", "a", "c"}) cache.gives(key);
    CHECK(cache.made == 3);
    CHECK(entries().size() == 2);

    cache.content.resize(2'000'000);
    CHECK(cache.gives("too large"));
    CHECK(entries().size() == 2);
}

TEST_CASE("other releases' files are evicted in time, but not a lock") {
    TestCache cache;
    for (const char* name : {"worker-0123.o", "solution-0123", "users.lock"})
        write_file(cache_folder() / name, "x");
    age(cache_folder() / "worker-0123.o", 100);
    age(cache_folder() / "users.lock", 100);
    cache.gives("a");
    CHECK_FALSE(fs::exists(cache_folder() / "worker-0123.o"));
    CHECK(entries().size() == 3);
}
