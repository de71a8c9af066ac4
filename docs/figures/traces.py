"""Photographs the trace of each program in docs/traces/. It needs Debian's chromium."""

import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEIGHTS = {"barrier": 820, "banks": 620, "coalescing": 620, "divergence": 620}


def photograph(source: Path, folder: Path) -> None:
    page = folder / "page.html"
    program = os.environ.get("WARPLAB", str(ROOT / "warplab"))
    subprocess.run([program, "trace", source, "--seed", "1", "--output", page], check=True)
    size = f"--window-size=1320,{HEIGHTS[source.stem]}"
    picture = f"--screenshot={source.with_suffix('.png')}"
    subprocess.run(
        ["chromium", "--headless", "--no-sandbox", "--hide-scrollbars", size, picture, page], check=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for example in sorted(ROOT.glob("docs/traces/*.cu")):
            photograph(example, Path(scratch))
