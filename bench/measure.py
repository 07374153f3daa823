"""Clocks, percentiles, scratch folders and new processes."""

import gc
import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

T = TypeVar("T")
Figures = Iterator[tuple[str, str]]
Laps = list[tuple[float, str]]  # seconds, and what took them


def cpu(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def wall(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def usual(work: Callable[[], object], times: int = 21) -> float:
    return median(cpu(work) for _ in range(times))


def p99(values: Iterable[float]) -> float:
    ranked = sorted(values)
    return ranked[math.ceil(0.99 * len(ranked)) - 1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{3 if seconds < 1e-4 else 2 if seconds < 0.01 else 1}f} ms"


def spread(times: list[float]) -> str:
    return (
        f"median {ms(median(times))}, p99 {ms(p99(times))}, most {ms(max(times))}, n={len(times)}"
    )


def spread_and_worst(laps: Laps) -> str:
    return f"{spread([seconds for seconds, _ in laps])} ({max(laps)[1][:50]})"


@contextmanager
def scratch(on_disk: bool = False) -> Iterator[Path]:
    """A data folder. In memory, saving does all its work but a sync costs nothing."""
    with TemporaryDirectory(dir=Path.cwd() if on_disk else "/dev/shm", prefix=".bench") as folder:
        yield Path(folder)


def in_new_process(work: Callable[..., T], *args: object) -> T:
    """So that nothing is cached yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_after_start, work, *args).result()


def _after_start(work: Callable[..., T], *args: object) -> T:
    gc.freeze()  # as the daemon does
    return work(*args)


def resident_mib(pid: int | str = "self") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024
