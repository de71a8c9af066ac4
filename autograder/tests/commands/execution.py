"""`warplab exec` with fewer checks, on several cores, and at the limits of time and memory."""

import os
import unittest
from itertools import islice

from kit import CommandTest, write

PROGRAM = """
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(int* out, int n, int stride) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i % n * stride] = i;
}

__global__ void spin(unsigned* out) {
    for (unsigned x = 1; x != 0; x = x * 3 | 1) *out = x;
}

int main(int, char** argv) {
    const int n = atoi(argv[1]), stride = atoi(argv[2]);
    int *out, *host = new int[n];
    cudaMalloc(&out, n * sizeof(int));
    cudaMemset(out, 0, n * sizeof(int));
    if (stride == 0) spin<<<1, 1>>>((unsigned*)out);
    fill<<<256, 256>>>(out, n, stride);
    cudaMemcpy(host, out, n * sizeof(int), cudaMemcpyDeviceToHost);
    unsigned digest = 0;
    for (int i = 0; i < n; ++i) digest = digest * 31 + host[i];
    printf("%u", digest);
}
"""
THREADS = 65536


class Execution(CommandTest):
    def arguments(self, checks: str, n: int, stride: int, *more: object) -> tuple[object, ...]:
        file = write(self.folder / "fill.cu", PROGRAM)
        return ("exec", file, "--checks", checks, "--seed", 7, *more, "--", n, stride)

    def test_bounds_alone_gives_the_same_answer(self) -> None:
        digest = 0
        for i in range(THREADS):
            digest = (digest * 31 + i) % 2**32
        self.assertEqual(self.warplab(*self.arguments("bounds", THREADS, 1)), str(digest))

    def test_a_seed_replays_races_and_faults_on_any_number_of_cores(self) -> None:
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        seen = set()
        for allowed in (cores, {min(cores)}):
            os.sched_setaffinity(0, allowed)
            racy = self.warplab(*self.arguments("bounds", 1000, 1))
            self.warplab(*self.arguments("bounds", THREADS, 2), status=1)
            self.assertIn("Out-of-bounds write", self.errors)
            seen.add((racy, self.errors))
        self.assertEqual(len(seen), 1)

    def test_a_long_run_shows_progress_and_the_way_to_a_faster_one(self) -> None:
        process = self.start(*self.arguments("all", 1, 0, "--budget", 100000))
        lines = list(islice(process.stdout or (), 3))
        self.assertRegex(lines[1], r"launch 1 \(spin\) has done 0 of 1 blocks")
        self.assertIn("--checks bounds", lines[2])

    def test_a_run_that_would_not_fit_says_so_and_blames_no_one(self) -> None:
        self.environment["WARPLAB_MEMORY_MB"] = "200"
        self.warplab(*self.arguments("all", 100_000_000, 1), status=2)
        self.assertIn("needs more memory than the machine has free", self.errors)


if __name__ == "__main__":
    unittest.main()
