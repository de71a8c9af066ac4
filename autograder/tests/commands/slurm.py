"""Grades through a real Slurm. slurm.sh starts one and runs this."""

import subprocess
import time
import unittest

from kit import EMULATED, CommandTest, grades, write


class Slurm(CommandTest):
    def test_the_grades_equal_the_local_ones_also_after_a_task_is_cancelled(self) -> None:
        expected = self.small_class(12)
        cluster = "{partition: trial, time: '5', memory: 1G, cpus: 1, tasks: 3, throttle: 2}"
        write(self.folder / "course.yaml", f"exercises: [1.1]\nseed: 7\nslurm: {cluster}\n")
        command = ("grade", "class", "--course", "course.yaml", *EMULATED, *self.isolation())
        self.warplab(*command, "--out", "local", status=1)
        self.assertEqual(grades(self.folder / "local"), expected)

        self.warplab(*command, "--out", "whole", "--slurm", status=1)
        self.assertNotIn("again", self.errors)

        grader = self.start(*command, "--out", "cancelled", "--slurm")
        running = ["squeue", "--all", "--noheader", "--states=RUNNING", "--format=%i"]
        while not (tasks := subprocess.check_output(running, text=True).split()):
            self.assertIsNone(grader.poll())
            time.sleep(0.1)
        time.sleep(1.5)  # Into the middle of a check.
        subprocess.run(["scancel", tasks[0]], check=True)
        self.assertIn("to run again", grader.communicate()[0])

        for out in ("whole", "cancelled"):
            for name in ("grades.csv", "results.json"):
                self.assertEqual(
                    (self.folder / out / name).read_text(), (self.folder / "local" / name).read_text()
                )


if __name__ == "__main__":
    unittest.main()
