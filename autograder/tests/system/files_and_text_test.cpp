#include "catch.hpp"
#include "scoped_variable.hpp"
#include "system/errors.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

using namespace warplab;
using Strings = std::vector<std::string>;

TEST_CASE("a file comes back byte for byte, and writing leaves no draft") {
    const ScratchFolder scratch;
    const fs::path file = scratch.path() / "a file";
    for (const std::string& content : {std::string("a\0\r\n\xFF", 5), std::string()}) {
        write_file(file, content);
        CHECK(read_file(file) == content);
    }
    CHECK(std::distance(fs::directory_iterator(scratch.path()), {}) == 1);
}

TEST_CASE("writing keeps a link and a device what they are") {
    const ScratchFolder scratch;
    write_file(scratch.path() / "file", "old");
    fs::create_symlink("file", scratch.path() / "link");
    write_file(scratch.path() / "link", "new");
    CHECK(read_file(scratch.path() / "file") == "new");
    write_file("/dev/null", "text");
    CHECK(fs::is_character_file("/dev/null"));
}

TEST_CASE("a path that cannot be used is an input error that gives the reason") {
    const ScratchFolder scratch;
    CHECK_THROWS_WITH(read_file(scratch.path() / "absent"), mentions("absent: No such file"));
    CHECK_THROWS_WITH(read_file(scratch.path()), mentions("is a folder"));
    CHECK_THROWS_WITH(write_file(scratch.path() / "absent/file", ""), mentions("No such file"));
    CHECK_THROWS_WITH(write_file(scratch.path(), ""), mentions("Is a directory"));
    CHECK_THROWS_WITH(write_file("/dev/full", "text"), mentions("No space"));

    fs::create_symlink("loop", scratch.path() / "loop");
    for (const fs::path& path : {scratch.path() / "loop", scratch.path() / std::string(300, 'x')}) {
        CHECK_THROWS_AS(read_file(path), InputError);
        CHECK_THROWS_AS(write_file(path, ""), InputError);
    }
}

TEST_CASE("a scratch folder goes with its contents") {
    fs::path path;
    {
        const ScratchFolder scratch;
        path = scratch.path();
        write_file(path / "file", "text");
    }
    CHECK_FALSE(fs::exists(path));
    const ScopedVariable temporary("TMPDIR", path);
    CHECK_THROWS_AS(ScratchFolder(), MachineError);
}

TEST_CASE("the cache is under XDG_CACHE_HOME, or else under HOME") {
    const ScratchFolder scratch;
    const ScopedVariable home("HOME", scratch.path());
    const ScopedVariable empty("XDG_CACHE_HOME", "");
    CHECK(cache_folder() == scratch.path() / ".cache/warplab");
    const ScopedVariable chosen("XDG_CACHE_HOME", scratch.path() / "chosen");
    CHECK(cache_folder() == scratch.path() / "chosen/warplab");
    CHECK(fs::is_directory(cache_folder()));
    const ScopedVariable unusable("XDG_CACHE_HOME", "/dev/null");
    CHECK_THROWS_WITH(cache_folder(), mentions("Set XDG_CACHE_HOME"));
}

TEST_CASE("a program is the first executable file of its name") {
    const ScratchFolder scratch;
    const fs::path& top = scratch.path();
    for (const char* folder : {"a/tool", "b", "c"}) fs::create_directories(top / folder);
    write_file(top / "b/tool", "");
    write_file(top / "c/tool", "");
    fs::permissions(top / "c/tool", fs::perms::owner_all);
    const ScopedVariable path("PATH", join({top / "a", top / "b", top / "c"}, ":"));
    CHECK(find_program("tool").value() == top / "c/tool");
    CHECK_FALSE(find_program("other"));
}

TEST_CASE("paths are shown relative only below the current folder") {
    CHECK(display_path(fs::current_path() / "work/./a.cu") == "work/a.cu");
    CHECK(display_path("../a.cu") == (fs::current_path().parent_path() / "a.cu").string());
}

TEST_CASE("a fingerprint follows the content") {
    CHECK(fingerprint("ab") == fingerprint(std::string("ab")));
    CHECK(fingerprint("ab") != fingerprint("ba"));
    CHECK(fingerprint("a") == "d228cb696f1a8caf78912b704e4a8964");  // FNV's own test vector.
}

TEST_CASE("a fingerprint that the first release stored is still recognised") {
    CHECK(has_fingerprint("a", "454ddee488c1ed6b"));
    CHECK_FALSE(has_fingerprint("b", "454ddee488c1ed6b"));
}

TEST_CASE("a folder's fingerprint follows data files at any depth") {
    const ScratchFolder folder;
    fs::create_directory(folder.path() / "data");
    write_file(folder.path() / "data/a.csv", "1");
    const std::string before = folder_fingerprint(folder.path());
    write_file(folder.path() / "README.md", "text");
    CHECK(folder_fingerprint(folder.path()) == before);
    write_file(folder.path() / "data/a.csv", "2");
    CHECK(folder_fingerprint(folder.path()) != before);
}

TEST_CASE("text is split, joined and trimmed") {
    CHECK(split("a,,b,", ',') == Strings{"a", "", "b"});
    CHECK(split("", ',').empty());
    CHECK(join({"", "a", "a"}, ", ") == ", a, a");
    CHECK(join({}, ",").empty());
    CHECK(trim(" \ta b\r\n") == "a b");
    CHECK(trim(" \n").empty());
}

TEST_CASE("numbers are worded") {
    CHECK(with_commas(999) == "999");
    CHECK(with_commas(1'000'048) == "1,000,048");
    CHECK(counted(0, "node") == "0 nodes");
    CHECK(counted(1, "query", "queries") == "1 query");
    CHECK(counted(1000, "query", "queries") == "1,000 queries");
}

TEST_CASE("control characters cannot reach a terminal") {
    CHECK(printable("\x1B[2J\r\x7F") == "?[2J??");
    CHECK(printable("é\t\n") == "é\t\n");
}
