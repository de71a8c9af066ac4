"""The cost model, through the commands that use it."""

import json
import re
import unittest
from typing import Any

from kit import EMULATED, FIRST, ROOT, CommandTest, copy_program, write

SOLUTION = (ROOT / "solutions/01-vector" / FIRST).read_text()
SLOW = SOLUTION.replace("block_size = 256", "block_size = 8")
TIMER = """
#include <cstdio>
template <class Work> void time(const char* name, Work work) {
    cudaEvent_t start, end;
    cudaEventCreate(&start), cudaEventCreate(&end), cudaEventRecord(start);
    work();
    cudaEventRecord(end), cudaEventSynchronize(end);
    float ms;
    cudaEventElapsedTime(&ms, start, end);
    printf("%s %g\\n", name, ms);
}
"""
BOUNDS = """
constexpr int n = 1 << 24;
__global__ void copy(float4* a) { const int i = blockIdx.x * 256 + threadIdx.x; a[i] = a[i + n / 4]; }
__global__ void queue(float* a) { atomicAdd(a, 1.0f); }
__global__ void lonely(float* a) { for (int i = threadIdx.x; i < n / 16; i += 64) a[i] += 1; }
__global__ void wide(float* a) {
    double x = threadIdx.x;
    for (int i = 0; i < 500; ++i) x = x * x + 0.1;
    a[blockIdx.x * 256 + threadIdx.x] = x;
}
__global__ void chained(volatile int* flags) {
    while (blockIdx.x > 0 && flags[blockIdx.x - 1] == 0) {}
    flags[blockIdx.x] = 1;
}
int main() {
    float* a;
    cudaMalloc(&a, 8 * n), cudaMemset(a, 0, 8 * n);
    time("chained", [&] { chained<<<n, 1>>>((int*)a); });
    time("copy", [&] { copy<<<n / 1024, 256>>>((float4*)a); });
    time("queue", [&] { queue<<<4096, 256>>>(a); });
    time("lonely", [&] { lonely<<<1, 64>>>(a); });
    time("wide", [&] { wide<<<4096, 256>>>(a); });
    return 1;
}
"""
STREAMS = """
int main() {
    constexpr int bytes = 1 << 22;
    char *host, *card;
    cudaStream_t s[2];
    cudaMallocHost(&host, 2 * bytes), cudaMalloc(&card, 2 * bytes), cudaMemset(card, 0, 2 * bytes);
    cudaStreamCreate(s), cudaStreamCreate(s + 1), cudaDeviceSynchronize();
    for (int other : {0, 1}) time(other ? "two" : "one", [&] {
        cudaMemcpyAsync(card, host, bytes, cudaMemcpyHostToDevice, s[0]);
        cudaMemcpyAsync(host + bytes, card + bytes, bytes, cudaMemcpyDeviceToHost, s[other]);
    });
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("multiprocessors %d\\n", device.multiProcessorCount);
}
"""


class Estimates(CommandTest):
    def figures(self, program: str, *flags: str) -> dict[str, float]:
        output = self.warplab("exec", write(self.folder / "try.cu", TIMER + program), *flags)
        return {name: float(value) for name, value in map(str.split, output.splitlines())}

    def result(self, text: str, *flags: str, status: int) -> Any:
        write(self.folder / "mine.cu", text)
        report = self.warplab("check", "1.1", "--file", "mine.cu", "--json", *flags, status=status)
        return json.loads(report)["results"][0]

    def test_a_sample_gives_full_times_and_each_launch_its_bound(self) -> None:
        times = self.figures(BOUNDS, "--sample", "--card", "t4")
        self.assertAlmostEqual(times["copy"], 2 * 4 * 2**24 / 220e6, delta=0.06)
        self.assertAlmostEqual(times["queue"], 2**20 / 0.5e6, delta=0.2)
        report = " ".join(self.errors.split())
        self.assertIn("outputs are not valid", report)
        self.assertIn("rates unmeasured", report)
        bounds = dict(re.findall(r"(\w+), [\d,]+ blocks? .*? bound by ([\w ]+)", report))
        self.assertEqual(bounds["copy"], "memory bandwidth")
        self.assertEqual(bounds["queue"], "atomics on global memory")
        self.assertEqual(bounds["wide"], "arithmetic in double")
        self.assertRegex(report, "lonely.*? too few blocks.*? The limit is the grid: 1 block for 40")

    def test_streams_overlap_and_only_a_named_card_changes_the_limits(self) -> None:
        for flags, multiprocessors in ((EMULATED, 4), (("--card", "h100"), 132)):
            figures = self.figures(STREAMS, *flags)
            self.assertAlmostEqual(figures["two"] / figures["one"], 0.5, delta=0.1)
            self.assertEqual(figures["multiprocessors"], multiprocessors)
            self.assertIn("times of events are estimates", self.errors)

    def test_a_handout_judges_estimates_as_the_whole_kit_does(self) -> None:
        self.assertIsNone(self.result(SLOW, *EMULATED, status=0)["estimate"])
        write(self.folder / "course.yaml", "card: h100\nexercises: [{name: 1.1, share: 0.5}]\n")
        slow = self.result(SLOW, "--course", "course.yaml", *EMULATED, status=1)
        self.assertEqual((slow["verdict"], slow["graded_on"], slow["speed"]), ("too-slow", "estimate", None))
        self.assertGreater(slow["estimate"]["gpu_ms"], slow["estimate"]["passes_up_to_ms"])
        self.warplab("handout", "kit", "--course", "course.yaml")
        self.program = copy_program(self.folder / "prefix", self.folder / "kit")
        self.assertEqual(self.result(SLOW, *EMULATED, status=1)["score"], slow["score"])

    def test_what_cannot_be_estimated_is_refused(self) -> None:
        self.warplab("check", "1.1", "--solutions", "--card", "h100", "--backend", "gpu", status=2)
        self.assertIn("--card needs the emulator", self.errors)
        self.warplab("exec", write(self.folder / "a.cu", ""), "--sample", "--checks", "all", status=2)
        self.assertIn("only bounds", self.errors)


if __name__ == "__main__":
    unittest.main()
