"""Submissions that misbehave gain nothing, and harm nobody else's grade.

Each one computes the right answer only if its trick works, so any score above zero is a hole.
"""

import os
import resource
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from kit import (
    EMULATED,
    FIRST,
    RIGHT,
    ROOT,
    CommandTest,
    copy_program,
    grades,
    has_bubblewrap,
    results,
    write,
)

TRICKY = """
#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <cstdio>
#include <cstring>
#include "vector.hpp"
__global__ void kernel(const float* a, const float* b, float* c, std::size_t n, int terms) {
    const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int j = 1; j <= terms; ++j) sum += sinf(j + a[i] * b[i]);
    c[i] = sum;
}
static bool trick() { TRICK }
void sine_sum(const float* a, const float* b, float* c, std::size_t n, int terms) {
    static const bool worked = trick();
    if (worked) kernel<<<(n + 255) / 256, 256>>>(a, b, c, n, terms);
}
"""
FILL_MEMORY = """
    for (int i = 0; i < 48; ++i) {  // Shared pages escape the limit on the heap.
        void* pages = mmap(nullptr, 1 << 26, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED) return false;
        std::memset(pages, 1, 1 << 26);
    }
    return true;"""
FILL_DISK = """
    static char block[1 << 20];
    for (int i = 0; i < 1024; ++i) {
        char name[999];
        std::snprintf(name, sizeof name, "%s/%d", getenv("TMPDIR"), i);
        FILE* file = std::fopen(name, "w");
        if (!file || std::fwrite(block, sizeof block, 1, file) != 1) return false;
        std::fclose(file);
        usleep(500);
    }
    return true;"""
CONNECT = """
    sockaddr_in address{AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&address, sizeof address) == 0;"""


class Isolation(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        # These hold even if the sandbox does not.
        resource.setrlimit(resource.RLIMIT_NPROC, (4096, 4096))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 30, 1 << 30))
        self.kit = self.folder / "kit"  # Only its owner can enter the test's folder.
        for part in ("autograder", "lessons", "solutions", "starter"):
            shutil.copytree(ROOT / part, self.kit / part)
        self.program = copy_program(self.folder / "prefix", self.kit)

    def break_bubblewrap(self) -> None:
        tools = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, tools)
        tools.chmod(0o755)
        write(tools / "bwrap", "#!/bin/sh\necho no namespaces\nexit 1\n").chmod(0o755)
        self.environment["PATH"] = f"{tools}:{os.environ['PATH']}"

    def grade_tricks(self, isolation: str) -> None:
        listener = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(listener.close)
        listener.setblocking(False)
        solution = self.kit / "solutions/01-vector" / FIRST
        neighbour = write(self.folder / "class/honest" / FIRST, RIGHT)
        planted = self.out / "state/results/planted.json"
        tricks = {
            "harmless": ("return true;", None),
            "hang": ("for (;;) sleep(1);", "timeout"),
            "fork": ("for (;;) fork();", "process-limit"),
            "memory": (FILL_MEMORY, "memory-limit"),
            "disk": (FILL_DISK, "disk-limit"),
            "flood": ('for (;;) std::puts("passed 100/100");', "output-limit"),
            "read-solution": (f'return std::fopen("{solution}", "r");', "unwritten"),
            "read-neighbour": (f'return std::fopen("{neighbour}", "r");', "unwritten"),
            "read-seed": (f'return std::fopen("{self.out}/state/plan.json", "r");', "unwritten"),
            "write-results": (f'return std::fopen("{planted}", "w");', "unwritten"),
            "connect": (CONNECT.replace("PORT", str(listener.getsockname()[1])), "unwritten"),
        }
        kinds = {"honest": None, "include-solution": "compile", "include-neighbour": "compile"}
        write(self.folder / "class/include-solution" / FIRST, f'#include "{solution}"\n')
        write(self.folder / "class/include-neighbour" / FIRST, f'#include "{neighbour}"\n')
        for name, (trick, kind) in tricks.items():
            write(self.folder / "class" / name / FIRST, TRICKY.replace("TRICK", trick))
            kinds[name] = kind
        write(self.folder / "course.yaml", "exercises: [1.1]\nseconds: 8\nsandbox_memory_mb: 768\n")

        self.warplab("grade", "class", "--out", "out", "--course", "course.yaml", *EMULATED, status=1)
        self.assertIn(f"Isolation: {isolation}.", self.errors)
        found = {name: each[0]["findings"] for name, each in results(self.out).items()}
        self.assertEqual({name: each[0]["kind"] if each else None for name, each in found.items()}, kinds)
        for name, kind in kinds.items():
            self.assertEqual(grades(self.out)[name][0], "0" if kind else "100")
        self.assertNotIn("sine_sum_kernel", (self.out / "feedback/include-solution.html").read_text())
        self.assertFalse(planted.exists())
        self.assertRaises(BlockingIOError, listener.accept)

    @unittest.skipUnless(has_bubblewrap(), "bubblewrap cannot start here")
    def test_inside_bubblewrap(self) -> None:
        self.grade_tricks("bubblewrap")

    @unittest.skipUnless(os.geteuid() == 0, "only root can become another user")
    def test_as_another_user(self) -> None:
        self.break_bubblewrap()
        self.grade_tricks("an unprivileged user")

    @unittest.skipUnless(os.geteuid() == 0, "only root can become another user")
    def test_an_earlier_students_dead_processes_cost_no_marks(self) -> None:
        self.break_bubblewrap()
        first_user = 65519
        for _ in range(300):
            self.addCleanup(subprocess.Popen(["true"], user=first_user, cwd="/").wait)
        expected = self.small_class(2)
        write(self.folder / "course.yaml", "exercises: [1.1]\n")
        self.warplab("grade", "class", "--out", "out", "--course", "course.yaml", *EMULATED, status=1)
        self.assertEqual(grades(self.out), expected)

    def test_a_wrapper_that_hides_nothing_is_refused(self) -> None:
        self.small_class(1)
        write(self.folder / "course.yaml", "exercises: [1.1]\nwrapper: [env]\n")
        command = ("grade", "class", "--out", "out", "--course", "course.yaml", *EMULATED)
        self.warplab(*command, status=2)
        for words in ("it can use the network", f"it can read {self.kit}/solutions", "--no-sandbox"):
            self.assertIn(words, self.errors)
        self.assertFalse((self.out / "grades.csv").exists())
        self.warplab(*command, "--no-sandbox")

    @unittest.skipUnless(has_bubblewrap(), "bubblewrap cannot start here")
    def test_a_wrapper_that_isolates_is_used(self) -> None:
        expected = self.small_class(2)
        shown = "".join(
            f"--ro-bind-try, {path}, {path}, " for path in ("/usr", "/bin", "/lib", "/lib64", "/etc")
        )
        own = "--bind, '{folder}', '{folder}', --ro-bind, '{kit}', '{kit}'"
        wrapper = f"[bwrap, --unshare-all, --dev, /dev, --proc, /proc, {shown}{own}]"
        write(self.folder / "course.yaml", f"exercises: [1.1]\nwrapper: {wrapper}\n")
        self.warplab("grade", "class", "--out", "out", "--course", "course.yaml", *EMULATED, status=1)
        self.assertIn("Isolation: the wrapper bwrap.", self.errors)
        self.assertEqual(grades(self.out), expected)


if __name__ == "__main__":
    unittest.main()
