"""The commands for finding a fault: `trace`, `check --dump` and `--verbose`, `profile`, and `run --file`."""

import csv
import json
import math
import re
import shlex
import unittest
from pathlib import Path
from typing import Any

from kit import EMULATED, FIRST, ROOT, WRONG, CommandTest, write

SOLUTION = (ROOT / "solutions/01-vector" / FIRST).read_text()
GUARD = "if (i >= n) return;"
SUBMISSIONS = ROOT / "autograder/tests/submissions"


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def data_of(page: Path) -> dict[str, Any]:
    return json.loads(re.findall(r'id="data">(.*)</script>', page.read_text())[0])


class Debugging(CommandTest):
    def slip(self, code: str, name: str = FIRST) -> Path:
        return write(self.folder / name, "#include <cstdio>\n" + SOLUTION.replace(GUARD, f"{GUARD} {code}"))

    def test_a_failed_check_names_the_command_that_traces_its_case(self) -> None:
        for file in (
            self.slip("if (i == 200) return;", "it's mine.cu"),
            SUBMISSIONS / "01-vector/wrong-fixed-grid.cu",
        ):
            report = self.warplab("check", "1.1", "--file", file, *EMULATED, status=1)
            self.warplab(*shlex.split(re.findall(r"Next: warplab (trace .*)", report)[0]))
            trace = data_of(self.folder / "trace-1.1.html")
            self.assertIn(trace["input"].partition(": ")[2], report)
            self.assertEqual(trace["findings"][0]["kind"], "unwritten")
            self.assertIn("u", trace["arguments"][2]["marks"])

    def test_the_block_that_wrote_a_wrong_element_is_recorded(self) -> None:
        self.warplab(
            "trace", "1.1", "--file", self.slip("if (i == 40 * 256 + 7) ++terms;"), "--output", "a.html"
        )
        trace = data_of(self.folder / "a.html")
        self.assertIn(40, [block["number"] for block in trace["launches"][0]["blocks"]])
        output = trace["arguments"][2]
        self.assertEqual(output["first"] + output["marks"].index("w"), 40 * 256 + 7)

    def test_a_case_can_be_chosen_and_a_bad_request_is_refused(self) -> None:
        file = self.slip("")
        self.warplab("trace", file, "--case", 3, "--seed", 5)
        trace = data_of(self.folder / "trace-1.1.html")
        self.assertEqual((trace["scalars"], trace["failed"]), ({"n": 7, "terms": 2}, False))
        self.assertNotRegex((self.folder / "trace-1.1.html").read_text(), r"<(script src|link )")
        for arguments, words in (
            ((file, "--case", 99), "   3  7 elements"),
            ((file, "--output", file), "is a source file"),
            ((file, "--output", "no/such.html"), "existing folder"),
            (("absent.cu",), "absent.cu"),
            ((), "say what to trace"),
        ):
            self.warplab("trace", *arguments, status=2)
            self.assertIn(words, self.errors)
        self.assertIn(GUARD, file.read_text())

    def test_a_tiny_case_is_printed_whole_and_dumped(self) -> None:
        file = self.slip("if (i == 3) ++terms; if (i == 5) return;")
        report = self.warplab("check", "--file", file, "--dump", "out/case", *EMULATED, status=1)
        self.assertRegex(report, r"c, yours +\S+ +\S+ +\S+ +\S+\*\n +\S+ +unwritten +\S+\n")
        folder = self.out / "case"
        self.assertEqual(
            rows_of(folder / "scalars.csv"), [{"name": "n", "value": "7"}, {"name": "terms", "value": "2"}]
        )
        output = rows_of(folder / "output-c.csv")
        self.assertEqual([row["mark"] for row in output], ["", "", "", "wrong", "", "unwritten", ""])
        for a, b, c in zip(
            rows_of(folder / "input-a.csv"), rows_of(folder / "input-b.csv"), output, strict=True
        ):
            expected = sum(math.sin(j + float(a["value"]) * float(b["value"])) for j in (1, 2))
            self.assertAlmostEqual(float(c["expected"]), expected, places=4)
            self.assertEqual(c["actual"] != "" and abs(float(c["actual"]) - expected) < 1e-4, c["mark"] == "")

    def test_a_crash_is_dumped_without_outputs_and_json_stays_json(self) -> None:
        file = write(self.folder / FIRST, WRONG)
        report = self.warplab(
            "check", "--file", file, "--dump", "out", "--verbose", "--json", *EMULATED, status=1
        )
        self.assertEqual(json.loads(report)["results"][0]["verdict"], "runtime-error")
        self.assertEqual([row["actual"] for row in rows_of(self.out / "output-c.csv")], [""])
        self.warplab("check", "--file", file, "--dump", file, *EMULATED, status=2)

    def test_verbose_shows_all_that_was_printed(self) -> None:
        file = self.slip('if (n == 31) printf("thread %d\\n", int(i));')
        report = self.warplab("check", "--file", file, "--verbose", *EMULATED)
        self.assertEqual(re.findall(r"\| thread (\d+)", report), [str(i) for i in range(31)])
        self.assertNotIn("thread 0", self.warplab("check", "--file", file, *EMULATED))

    def test_profile_counts_a_wrong_kernel(self) -> None:
        for code, words in (("++terms;", "may change"), ("if (i == 100) c[n] = 0;", "end where it stopped")):
            report = self.warplab("profile", "1.1", "--file", self.slip(code))
            self.assertRegex(report, r"\d+ +[\d.]+% .*blockIdx")
            self.assertIn(words, report)

    def test_run_draws_the_students_own_answer(self) -> None:
        table = write(self.folder / "in.csv", "a,b\n0.5,1\n2,-1\n")
        command = ("run", "vector", "--input", table, "--terms", 3, "--output", "c.csv", "--picture", "c.png")
        expected = [sum(math.sin(j + x) for j in (1, 2, 3)) for x in (0.5, -2)]
        for file, status, factor in (
            (self.slip(""), 0, 1),
            (ROOT / "solutions/01-vector/2-host-and-device.cu", 0, 1),
            (self.slip("c[i] = 0; return;", "zeros.cu"), 1, 0),
        ):
            self.warplab(*command, "--file", file, *EMULATED, status=status)
            for row, value in zip(rows_of(self.folder / "c.csv"), expected, strict=True):
                self.assertAlmostEqual(float(row["c"]), factor * value, places=4)
            (self.folder / "c.png").unlink()
        self.assertIn("made from that wrong answer", self.errors)

        self.warplab(*command, "--file", write(self.folder / "past.cu", WRONG), *EMULATED, status=1)
        self.assertIn("Out-of-bounds", self.errors)
        self.assertFalse((self.folder / "c.png").exists())
        self.warplab("run", "kmeans", "--file", ROOT / "solutions/04-kmeans/1-assign.cu", status=2)
        self.assertIn("needs an answer to one of 4.3, 4.4", self.errors)


if __name__ == "__main__":
    unittest.main()
