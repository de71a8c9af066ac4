"""The page that `trace` writes, in a real browser."""

import re
import unittest

from browser import LEFT, RIGHT_KEY, SHIFT, PageTest
from kit import FIRST, ROOT, WRONG, write

EXAMPLES = ROOT / "docs/traces"
SUBMISSIONS = ROOT / "autograder/tests/submissions"

LARGE = """
#include <cstdio>
__global__ void scale(float* image, int width, int faulty) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    image[y * width + x] = x + 1000 * y;
    if (y * width + x == faulty) image[-3] = 0;
}
int main(int count, char**) {
    float* image;
    cudaMalloc(&image, 256 * 256 * sizeof(float));
    std::puts("</script><b id=planted>bold</b> \\xff");  // </script><img id=planted src=x>
    scale<<<dim3(16, 16), dim3(16, 16)>>>(image, 256, count > 1 ? -1 : 100 * 256 + 70);
}
"""

LATE = """
__global__ void walk(int* path, int n) {
    for (int i = threadIdx.x; i <= n; i += 32)
        path[i] = i;
}
int main() {
    int* path;
    cudaMalloc(&path, 640000 * sizeof(int));
    walk<<<1, 32>>>(path, 640000);
}
"""

LOOPS = """
__global__ void sum(const int* in, int* out, int n) {
    __shared__ int total[256];
    total[threadIdx.x] = 0;
    for (int pass = 0; pass < 2; ++pass) {
        int own = 0;
        for (int i = 0; i < n; ++i)
            own += in[i] + 1;
        total[threadIdx.x] += own;
        __syncthreads();
    }
    out[threadIdx.x] = total[255 - threadIdx.x];
}
int main() {
    int *in, *out;
    cudaMalloc(&in, 500 * sizeof(int));
    cudaMalloc(&out, 256 * sizeof(int));
    cudaMemset(in, 0, 500 * sizeof(int));
    sum<<<1, 256>>>(in, out, 500);
}
"""


class Page(PageTest):
    def test_a_race_shows_both_accesses_and_their_barriers(self) -> None:
        source = (EXAMPLES / "barrier.cu").read_text()
        early = "    __syncthreads();\n    tile[t] = in[t];"
        self.open_trace(write(self.folder / "race.cu", source.replace("    tile[t] = in[t];", early)))
        self.assertIn("Race on shared memory", self.text(".finding h2"))
        self.assertEqual(
            self.text(".barriers").count("after barrier 1, on line 13; before the kernel's end"), 2
        )
        cell = int(re.findall(r"tile\[(\d+)\]", self.text(".finding pre"))[0])
        self.assertEqual(self.text("#history h3"), f"tile[{cell}]")
        self.assertIn(f"line 14 thread {cell} of block 0 writes {cell}", self.text("#history"))
        self.assertIn(f"line 15 thread {63 - cell} of block 0 reads", self.text("#history"))
        seen = {}
        for site in (1, 2):
            self.click(f".site:nth-child({site})")
            seen[self.code()] = self.badge("tile", cell)
        self.assertEqual(seen, {"tile[t] = in[t];": f"W{cell}", "out[t] = tile[n - 1 - t];": f"R{63 - cell}"})

    def test_a_barrier_is_passed_with_every_warps_writes_done(self) -> None:
        source = (
            (EXAMPLES / "barrier.cu")
            .read_text()
            .replace("    out[t] =", "    __syncthreads();\n    out[t] =")
        )
        self.open_trace(write(self.folder / "right.cu", source))
        self.assertEqual((self.all(".finding"), self.value("tile", 5), self.value("out", 5)), ([], "5", "?"))
        self.press(LEFT)
        self.assertEqual(self.value("tile", 5), "?")
        self.press(SHIFT + RIGHT_KEY)
        self.assertEqual((self.code(), self.value("tile", 63)), ("__syncthreads();", "63"))
        self.click("#forward")
        self.assertEqual((self.value("out", 0), self.badge("tile", 63)), ("63", "R0"))
        self.press(".")
        self.assertEqual((self.value("out", 63), self.badge("tile", 0)), ("0", "R63"))
        self.click("#lane-3")
        self.assertRegex(
            self.text("#history .entry"),
            r"reads in\[35\] 35\n.*tile\[35\] 35\n.*tile\[28\] 28\n.*out\[35\] 28$",
        )
        self.click("#back-barrier")
        self.assertEqual(self.code(), "__syncthreads();")

    def test_an_overrun_opens_on_the_index_past_the_end(self) -> None:
        self.open_trace("1.1", "--file", write(self.folder / FIRST, WRONG))
        self.assertIn("Out-of-bounds", self.text(".finding h2"))
        self.assertIn("Case 1:", self.text("#subtitle"))
        self.assertEqual(self.all(".line.current"), self.all(".line.faulty"))
        thread = int(re.findall(r"thread (\d+) of", self.text(".site"))[0])
        self.assertIn(
            f"asks for a[{thread}], outside the array. Its last element is a[0].", self.text("#traffic p")
        )
        self.assertEqual(self.text(self.cell("a", thread) + ".outside"), f"R{thread} [{thread}]")
        self.assertEqual(len(self.all("#traffic .join.outside")), 32 - thread % 32)

    def test_a_strided_load_takes_a_sector_for_each_lane(self) -> None:
        self.open_trace(EXAMPLES / "coalescing.cu")
        self.assertEqual((self.code(), len(self.all(".sector"))), ("const float apart = in[t * stride];", 32))
        self.assertIn("takes 32, but its data would fit in 4", self.text("#traffic p"))
        self.assertEqual([self.badge("in", i) for i in (0, 1, 8, 248)], ["R0", "", "R1", "R31"])
        self.press(LEFT)
        self.assertEqual((self.text(".tabs"), len(self.all(".sector"))), ("reads in[0…31]: 4 sectors", 4))
        self.click(self.cell("in", 8))
        self.assertRegex(
            self.text("#history .entry"), "thread 8 of block 0 reads 8\n.*thread 1 of block 0 reads 8$"
        )
        self.assertRegex(
            self.text("#timeline .entry"),
            "1,024 bytes to the device.*\n.*gather<<<1, 32>>>.*\n.*128 bytes to the host",
        )

    def test_a_bank_conflict_stacks_the_lanes(self) -> None:
        self.open_trace(EXAMPLES / "banks.cu")
        self.assertEqual(
            self.text(".tabs [aria-pressed=true]"), "writes thread_first[0…496]: 15 bank conflicts"
        )
        words = [int(bank.get_attribute("data-words")) for bank in self.all(".bank")]
        self.assertEqual(words, ([16] + [0] * 15) * 2)
        self.assertIn("shared, 32 × 16", self.text("[data-name=thread_first] h3"))
        self.click(self.cell("thread_first", 3 * 16))
        self.assertEqual(
            (self.text("#history h3"), self.value("thread_first", 48)), ("thread_first[3][0]", "3")
        )
        self.press(RIGHT_KEY)
        self.click("#access-1")
        self.assertEqual(self.text(".tabs [aria-pressed=true]"), "writes thread_last[0…31]: no bank conflict")

    def test_a_divergent_branch_runs_its_sides_in_turn(self) -> None:
        self.open_trace(EXAMPLES / "divergence.cu")
        self.press(SHIFT + LEFT)
        seen: dict[str, str] = {}
        for _ in range(12):
            seen.setdefault(self.code(), self.lanes())
            self.press(RIGHT_KEY)
        self.assertEqual(seen["const unsigned t = threadIdx.x;"], "a" * 32)
        self.assertEqual(seen["out[t] = in[t] / 2;"], "aw" * 12 + "e" * 8)
        self.assertEqual(seen["out[t] = 3 * in[t] + 1;"], "wa" * 12 + "e" * 8)
        self.assertEqual(seen["out[t] += 100;"], "a" * 24 + "e" * 8)
        self.assertEqual([self.value("out", i) for i in range(4)], ["100", "104", "101", "110"])

    def test_wrong_and_unwritten_outputs_are_marked(self) -> None:
        right = (ROOT / "solutions/01-vector" / FIRST).read_text()
        slips = "if (i >= n || i == 5) return;\n    if (i == 3) ++terms;"
        self.open_trace(
            "1.1", "--file", write(self.folder / FIRST, right.replace("if (i >= n) return;", slips))
        )
        marked = {
            name: [cell.get_attribute("data-cell") for cell in self.all(f"#outputs .{name}")]
            for name in ("wrong", "unwritten")
        }
        self.assertEqual(marked, {"wrong": ["3"], "unwritten": ["5"]})
        self.assertEqual((self.text("#history h3"), self.badge("c", 3)), ("c[3]", "W3"))
        self.click("#outputs .unwritten")
        self.assertIn("c[5] No recorded step writes this cell", self.text("#history"))

    def test_a_large_run_is_cut_to_the_block_at_fault_and_text_stays_text(self) -> None:
        source = write(self.folder / "large.cu", LARGE)
        page = self.open_trace(source)
        self.assertLess(page.stat().st_size, 5e6)
        self.assertEqual(self.text("#block :checked"), "(4,6)")
        self.assertIn("Of its 256 blocks, only these are shown", self.text("#omissions"))
        self.assertIn("256 × 256", self.text("[data-name=image] h3"))
        self.assertIn("asks for image[-3]", self.text("#traffic p"))
        self.assertEqual(self.all("#planted"), [])
        self.assertIn("</script><b id=planted>bold</b> \ufffd", self.text("#printed pre"))

        self.warplab("trace", source, "--block", 37, "--output", page, "--", "right")
        self.browser.get(page.as_uri())
        self.choose("block", 2)
        self.assertEqual(
            (self.text("#block :checked"), self.value("image", 32 * 256 + 81)), ("(5,2)", "32081")
        )

    def test_a_fault_late_in_a_long_loop_is_reached(self) -> None:
        page = self.open_trace(write(self.folder / "late.cu", LATE))
        self.assertLess(page.stat().st_size, 5e6)
        self.assertIn("asks for path[640000]", self.text("#traffic p"))
        self.assertEqual(self.value("path", 639999), "639999")
        self.assertIn("The first steps are missing", self.text("#omissions"))

    def test_long_loops_are_thinned_so_that_the_end_is_shown(self) -> None:
        self.open_trace(write(self.folder / "loops.cu", LOOPS))
        self.assertIn("Long loops show only their first passes", self.text("#omissions"))
        self.click('.line[data-line="12"]')
        self.assertEqual((self.value("total", 0), self.badge("out", 31)), ("1000", "W31"))
        self.press(LEFT, LEFT)
        self.press(SHIFT + LEFT)
        self.assertEqual(self.code(), "__syncthreads();")

    def test_streams_overlap_on_the_timeline(self) -> None:
        self.open_trace("1.3", "--file", SUBMISSIONS / "01-vector/right-four-chunks.cu")
        self.assertGreater(len(self.all("#timeline .track")), 1)
        self.assertEqual(len(self.all(".bar.launch")), len(self.all("#launch option")))
        self.click(".stream:nth-of-type(2) .bar.launch")
        self.assertTrue(self.text("#launch :checked").startswith("2:"))

    def test_a_run_with_no_kernel_says_so(self) -> None:
        self.open_trace("1.1", "--file", SUBMISSIONS / "01-vector/wrong-no-blocks.cu")
        self.assertIn("No kernel ran", self.text("#stepper"))
        self.assertIn("refused a launch", self.text(".finding h2"))

    def test_it_follows_the_theme_and_fits_a_tablet(self) -> None:
        self.open_trace(EXAMPLES / "banks.cu")
        self.browser.set_window_size(768, 1024)
        self.addCleanup(self.browser.set_window_size, 1366, 900)
        papers = set()
        for theme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": theme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            papers.add(self.all("body")[0].value_of_css_property("background-color"))
        self.assertEqual(len(papers), 2)
        self.assertTrue(
            self.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        )


if __name__ == "__main__":
    unittest.main()
