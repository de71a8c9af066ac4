"""`warplab grade` from end to end: resuming, regrading, and what it writes."""

import html
import json
import time
import unittest
import zipfile

from kit import EMULATED, FIRST, RIGHT, ROOT, WRONG, CommandTest, grades, has_bubblewrap, results, write


class Grading(CommandTest):
    def command(self, submissions: str = "class") -> tuple[str, ...]:
        return ("grade", submissions, "--out", "out", "--exercises", "1.1", *EMULATED, *self.isolation())

    def stored(self) -> dict[str, int]:
        return {file.name: file.stat().st_mtime_ns for file in self.out.glob("state/results/*.json")}

    def test_a_killed_run_resumes_and_only_changed_work_is_checked_again(self) -> None:
        expected = self.small_class(8)
        self.environment["OMP_NUM_THREADS"] = "2"
        grader = self.start(*self.command())
        while len(self.stored()) < 2:
            self.assertIsNone(grader.poll())
            time.sleep(0.01)
        grader.kill()
        grader.wait()
        finished = self.stored()
        seed = json.loads((self.out / "state/plan.json").read_text())["seed"]

        self.warplab(*self.command(), status=1)
        self.assertIn(f"{len(finished)} already done", self.errors)
        self.assertLessEqual(finished.items(), self.stored().items())
        self.assertEqual(grades(self.out), expected)
        document = json.loads((self.out / "results.json").read_text())
        self.assertEqual((document["format"], document["seed"]), (1, seed))

        write(self.folder / "class/s1" / FIRST, RIGHT)
        write(self.folder / "course.yaml", "points: 10\n")
        self.warplab(*self.command(), "--course", "course.yaml", status=1)
        self.assertIn("1 check to run, 7 already done", self.errors)
        self.assertEqual(grades(self.out)["s1"], ["10", "10"])

    def test_moodle_round_trip_keeps_names_as_text(self) -> None:
        solution = (ROOT / "solutions/01-vector" / FIRST).read_text()
        with zipfile.ZipFile(self.folder / "moodle.zip", "w") as archive:
            archive.writestr(f"=1+1_11_assignsubmission_file_/{FIRST}", solution)
            archive.writestr(f"<b>x_12_assignsubmission_file_/{FIRST}", WRONG + "// <script>\n")
            archive.writestr("broken_13_assignsubmission_file_/work.zip", "not a zip")
        rows = ["Identifier,Full name,Grade,Maximum Grade", "Participant 11,=1+1,{},20.00"]
        sheet = "\n".join([*rows, "Participant 12,<b>x</b>,{},20.00", "Participant 13,broken,{},20.00", ""])
        write(self.folder / "sheet.csv", sheet.format("", "", ""))
        write(self.folder / "course.yaml", "roster: sheet.csv\n")

        options = ("--gradebook", "sheet.csv", "--course", "course.yaml")
        report = self.warplab(*self.command("moodle.zip"), *options, status=2)
        self.assertIn("broken_13_assignsubmission_file_/work.zip: it cannot be unpacked", report)
        self.assertIn("=1+1, 1.1: it is the reference solution", report)
        self.assertEqual((self.out / "gradebook.csv").read_text(), sheet.format(20, 0, ""))
        self.assertEqual(list(grades(self.out)), ["student", "<b>x</b>", "'=1+1", "broken"])
        (page,) = self.out.glob("feedback/*12.html")
        for text in (page.read_text(), (self.out / "overview.html").read_text()):
            self.assertIn("<b>x</b>", html.unescape(text))
            self.assertNotRegex(text, "<b>|<script|<link|src=")
        self.assertRegex(page.read_text(), r'<tr class="marked"><td>\d+</td><td>.*here')
        self.assertEqual(len(list(self.out.glob(f"submissions/*/01-vector/{FIRST}"))), 2)

    def test_a_header_above_the_file_is_compiled_and_quoted(self) -> None:
        for name, header in (("a", "#pragma once\n"), ("b", "\nint broken = ;\n")):
            write(self.folder / f"class/{name}/work/01-vector" / FIRST, f'#include "../mine.cuh"\n{RIGHT}')
            write(self.folder / f"class/{name}/work/mine.cuh", header)
        self.warplab(*self.command(), status=1)
        self.assertEqual([row[0] for row in grades(self.out).values()], ["1.1", "100", "0"])
        (site,) = results(self.out)["b"][0]["findings"][0]["sites"]
        self.assertEqual((site["file"], site["line"]), ("mine.cuh", 2))

    @unittest.skipUnless(has_bubblewrap(), "bubblewrap cannot start here")
    def test_no_class_is_graded_where_a_known_file_fails(self) -> None:
        self.small_class(1)
        write(self.folder / "course.yaml", "sandbox_memory_mb: 24\n")  # Enough for a shell, not for clang.
        self.warplab(*self.command(), "--course", "course.yaml", status=2)
        self.assertIn("nothing was graded", self.errors)
        self.assertFalse((self.out / "grades.csv").exists())
        self.assertEqual(self.stored(), {})

    def test_files_that_grading_did_not_make_are_not_replaced(self) -> None:
        self.small_class(1)
        own = write(self.out / "grades.csv", "mine")
        self.warplab(*self.command(), status=2)
        self.assertIn("which it did not make", self.errors)
        self.assertEqual(own.read_text(), "mine")
        self.warplab("grade", "class", "--out", "class/out", status=2)
        self.assertIn("overlaps", self.errors)


if __name__ == "__main__":
    unittest.main()
