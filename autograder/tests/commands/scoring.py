"""The two scoring policies, from the course file to the student's page."""

import json
import unittest
from typing import Any

from kit import EMULATED, ROOT, CommandTest, write

KEPT = ROOT / "autograder/tests/submissions"
PARTIAL = "scoring: partial\nexercises: [1.1, 1.4, 2.3]\n"


class Scoring(CommandTest):
    def result(self, exercise: str, text: str, course: str = PARTIAL, status: int = 1) -> Any:
        write(self.folder / "course.yaml", course)
        write(self.folder / "mine.cu", text)
        flags = ("--file", "mine.cu", "--course", "course.yaml", "--seed", 1, "--json", *EMULATED)
        return json.loads(self.warplab("check", exercise, *flags, status=status))["results"][0]

    def test_honest_work_with_a_race_earns_more_than_a_token(self) -> None:
        honest = self.result("2.3", (KEPT / "02-melting/wrong-missing-barrier.cu").read_text())
        token = self.result("2.3", (KEPT / "02-melting/wrong-token-shared.cu").read_text())
        self.assertGreater(honest["score"], token["score"])
        self.assertEqual(honest["parts"][-1]["name"], "Deduction")
        self.assertAlmostEqual(sum(part["score"] for part in honest["parts"]), honest["score"], delta=0.1)

    def test_points_come_by_group_of_cases_and_the_page_shows_them(self) -> None:
        text = (KEPT / "01-vector/wrong-fixed-grid.cu").read_text()
        self.assertEqual(self.result("1.1", text, course="title: Lab\n")["score"], 0)
        parts = self.result("1.1", text)["parts"]
        self.assertEqual([part["score"] for part in parts], [15, 15, 15, 0, 0])
        write(self.folder / "class/s0/1-first-kernel.cu", text)
        flags = ("--course", "course.yaml", "--out", "out", *EMULATED, *self.isolation())
        self.warplab("grade", "class", *flags, status=1)
        page = (self.out / "feedback/s0.html").read_text()
        for part in parts:
            self.assertIn(part["name"], page)

    def test_a_starter_that_is_right_earns_nothing_until_it_gains_speed(self) -> None:
        starter = (ROOT / "starter/01-vector/4-less-work.cu").read_text()
        for course in (PARTIAL, "title: Lab\n"):
            self.assertEqual(self.result("1.4", f"// My name\n{starter}", course)["score"], 0)
        self.assertEqual(self.result("1.4", f"{starter}int edited;\n")["score"], 0)
        faster = self.result("1.4", (KEPT / "01-vector/wrong-fast-sine-only.cu").read_text())
        self.assertTrue(0 < faster["score"] < 60, faster)

    def test_a_handout_warns_of_settings_that_let_a_starter_pass(self) -> None:
        settings = {"": False, ", speed: false": True, ", counters: {instructions: 100000}": True}
        for i, (setting, warns) in enumerate(settings.items()):
            write(self.folder / "course.yaml", f"exercises: [{{name: 1.4{setting}}}]\n")
            report = self.warplab("handout", f"kit{i}", "--course", "course.yaml")
            self.assertEqual("the starter of 1.4 passes" in " ".join(report.split()), warns, report)


if __name__ == "__main__":
    unittest.main()
