"""Draws the cost model's estimates against a card's times, from the files of `warplab bench model`."""

import math
from pathlib import Path

from svg import BLUE, GREY, ORANGE, ROOT, Figure, Point, publish

FOLDER = ROOT / "autograder/benchmarks/model"
DECADES = range(-3, 5)
LEFT, TOP, WIDE, HIGH = 100, 90, 570, 440


def read_times(path: Path) -> dict[str, float]:
    rows = [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    return {name: float(ms) for name, ms in rows}


def place(measured: float, estimated: float) -> Point:
    across, up = ((math.log10(ms) - DECADES[0]) / (len(DECADES) - 1) for ms in (measured, estimated))
    return LEFT + WIDE * across, TOP + HIGH * (1 - up)


def draw_axes(f: Figure) -> None:
    least, most = 10.0 ** DECADES[0], 10.0 ** DECADES[-1]
    for power in DECADES:
        ms = 10.0**power
        label = f"{ms:,.{max(0, -power)}f}"
        f.line(place(ms, least), place(ms, most), tone=GREY, width=0.4)
        f.line(place(least, ms), place(most, ms), tone=GREY, width=0.4)
        f.text(place(ms, least)[0], TOP + HIGH + 14, label, GREY, size=11)
        f.text(LEFT - 8, place(least, ms)[1], label, GREY, "end", size=11)
    f.line(place(least, least), place(most, most), width=1)
    f.line(place(least, 2 * least), place(most / 2, most), tone=GREY, width=1, dashed=True)
    f.line(place(2 * least, least), place(most, most / 2), tone=GREY, width=1, dashed=True)
    f.note(20, TOP - 16, "Estimated, ms")
    f.note(LEFT + WIDE, TOP + HIGH + 38, "Measured, ms", anchor="end")


def mark(f: Figure, point: Point, is_answer: bool) -> None:
    if is_answer:
        f.add("rect", x=point[0] - 3, y=point[1] - 3, width=6, height=6, fill=ORANGE.line)
    else:
        f.dot(*point, BLUE, 3)


def figures() -> dict[Path, Figure]:
    measured = read_times(FOLDER / "measured/h100.txt")
    f = Figure("Estimated against measured times on an H100", TOP + HIGH + 56)
    draw_axes(f)
    for name, estimated in read_times(FOLDER / "estimated-h100.txt").items():
        mark(f, place(measured[name], estimated), "." in name)
    for x, label, is_answer in ((26, "a textbook kernel", False), (190, "an answer to an exercise", True)):
        mark(f, (x, 48), is_answer)
        f.note(x + 12, 48, label)
    f.note(700, 48, "The dashed lines mark a factor of 2.", anchor="end")
    return {ROOT / "docs/pictures/estimates.svg": f}


if __name__ == "__main__":
    publish(__doc__, figures)
