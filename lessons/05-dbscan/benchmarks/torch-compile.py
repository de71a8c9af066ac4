"""Times the count of neighbours over all pairs in PyTorch, compiled, with the data already on the card."""

import torch
from torch_timing import report

POINTS = 1 << 17
DIMS = 8
BLOBS = 256
DEVIATION = 0.005
NOISE = POINTS // 20
EPS = 0.01
MIN_POINTS = 4
BATCH = 1 << 13


def is_core(points: torch.Tensor, batch: torch.Tensor) -> torch.Tensor:
    # With one term for each coordinate, the compiler can fuse the distances into the count.
    squared = (batch[:, 0, None] - points[None, :, 0]).square()
    for axis in range(1, DIMS):
        squared = squared + (batch[:, axis, None] - points[None, :, axis]).square()
    return (squared <= EPS * EPS).sum(dim=1, dtype=torch.int32) >= MIN_POINTS


def main() -> None:
    centres = torch.rand(BLOBS, DIMS, device="cuda")[torch.randint(BLOBS, (POINTS,), device="cuda")]
    points = centres + DEVIATION * torch.randn_like(centres)
    points[:NOISE] = torch.rand_like(points[:NOISE])
    compiled = torch.compile(is_core, dynamic=False)
    report(lambda: [compiled(points, batch) for batch in points.split(BATCH)])


if __name__ == "__main__":
    main()
