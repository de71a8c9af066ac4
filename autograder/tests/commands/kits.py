"""Handouts and the Gradescope zip. WARPLAB_FULL=1 builds each from its own sources, which takes minutes."""

import json
import os
import re
import resource
import subprocess
import time
import unittest
import zipfile
from pathlib import Path

from kit import EMULATED, FIRST, RIGHT, ROOT, CommandTest, copy_program, write
from leaks import leaks_in

FULL = "WARPLAB_FULL" in os.environ


class Kits(CommandTest):
    def test_a_handout_holds_no_solution_and_checks_work(self) -> None:
        write(
            self.folder / "course.yaml",
            "title: Week 1\nexercises: [{name: 1.1, points: 5}, 3]\nseed: 98765\n",
        )
        report = self.warplab("handout", "kit", "--course", "course.yaml", "--hints", 1)
        self.assertIn("The starter of 3.2 gives away much of 3.1", report)
        kit = self.folder / "kit"
        files = [file for file in kit.rglob("*") if file.is_file()]
        starters = [file for file in files if file.suffix == ".cu" and file.parent != kit / "docs/traces"]
        self.assertEqual({file.parents[1] for file in starters}, {kit / "starter"})
        self.assertEqual(len(starters), 5)
        self.assertEqual([each.name for each in sorted(kit.glob("lessons/0*"))], ["01-vector", "03-shepard"])
        self.assertNotIn("98765", (kit / "course.yaml").read_text())
        self.assertEqual(leaks_in(kit), {})
        for page in kit.rglob("*.md"):
            for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page}: {link}")
        self.warplab("handout", "kit", status=2)

        self.program = kit / "warplab" if FULL else copy_program(self.folder / "prefix", kit)
        write(self.folder / "work/01-vector" / FIRST, RIGHT)
        self.assertIn("passed   5/5", self.warplab("check", "1.1", "--work", "work", *EMULATED))
        self.assertIn("wrong answer", self.warplab("check", "3.2", "--work", "work", *EMULATED, status=1))
        self.assertIn("hint 1 of 1", self.warplab("hint", "3.2", "--work", "work"))
        self.warplab("solution", "1.1", status=2)
        self.assertIn("no solution", self.errors)

    def test_the_whole_handout_leaks_nothing_and_half_a_solution_would_be_found(self) -> None:
        self.warplab("handout", "kit")
        kit = self.folder / "kit"
        self.assertEqual(leaks_in(kit), {})
        lines = (ROOT / "solutions/03-shepard/3-registers.cu").read_text().splitlines()
        half = "\n".join(lines[: len(lines) // 2])
        places = {"lessons/03-shepard/README.md", "starter/03-shepard/3-registers.cu", "autograder/stray.hpp"}
        for place in places:
            with (kit / place).open("a") as file:
                file.write(half)
        self.assertEqual(leaks_in(kit).keys(), places)

    @unittest.skipUnless(os.geteuid() == 0, "Gradescope runs as root")
    def test_the_gradescope_zip_writes_valid_results(self) -> None:
        self.warplab("gradescope", "--exercises", "1.1,1.4,2.3,3.2", "--minutes", 40)
        root = self.folder / "autograder"
        with zipfile.ZipFile(self.folder / "autograder.zip") as archive:
            self.assertTrue(archive.getinfo("run_autograder").external_attr >> 16 & 0o100)
            self.assertFalse([name for name in archive.namelist() if "solutions/" in name])
            self.assertIn(b"\nminutes=40\n", archive.read("run_autograder"))
            archive.extractall(root / "source")
        self.assertEqual(leaks_in(root / "source/kit"), {})
        if FULL:
            subprocess.run(["bash", root / "source/setup.sh"], check=True, stdout=subprocess.DEVNULL)
        else:
            copy_program(root / "source/kit/build", root / "source/kit")
        runner = write(root / "run_autograder", (root / "source/run_autograder").read_text())
        write(root / "submission" / FIRST, RIGHT)
        for file in ("starter/01-vector/4-less-work.cu", "solutions/03-shepard/2-shared-tiles.cu"):
            write(root / "submission" / Path(file).name, (ROOT / file).read_text())

        start = time.monotonic()
        one_core = str(min(os.sched_getaffinity(0)))
        subprocess.run(["taskset", "-c", one_core, "bash", runner], check=True)
        largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"Gradescope on one core: {time.monotonic() - start:.0f} s, largest process {largest:.0f} MiB")
        tests = json.loads((root / "results/results.json").read_text())["tests"]
        self.assertEqual([each["number"] for each in tests], ["1.1", "1.4", "2.3", "3.2"])
        self.assertEqual([each["status"] for each in tests], ["passed", "failed", "failed", "passed"])
        self.assertEqual([each["score"] // 20 for each in tests], [5, 0, 0, 5])
        for each in tests:
            self.assertLessEqual({"name", "max_score", "output", "visibility"}, each.keys())


if __name__ == "__main__":
    unittest.main()
