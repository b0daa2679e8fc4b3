"""Printing figures as Markdown tables, and timing."""

import time
from collections.abc import Callable, Iterable, Sequence

Row = Sequence[object]


def table(title: str, header: Sequence[str], rows: Iterable[Row]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (f"{cell:.3f}".removeprefix("0") if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def seconds(task: Callable[[], object], runs: int = 3) -> float:
    """The best wall time of some runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        task()
        times.append(time.perf_counter() - start)
    return min(times)


def against(measure: str, own: float, peer_name: str, peer: float) -> Row:
    """Our time beside that of a peer, and how many times as fast we are."""
    shown = [f"{1000 * time:.1f} ms" if time < 1 else f"{time:.2f} s" for time in (own, peer)]
    return measure, shown[0], f"{peer_name} {shown[1]}", f"{peer / own:.3g}x"
