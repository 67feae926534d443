"""What the benchmarks share: seeded synthetic data, timing, peers and the printed rows."""

import importlib
import json
import math
import os
import random
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

EMINE = os.environ.get("EMINE", str(Path(__file__).resolve().parents[2] / "emine"))
LETTERS = ascii_uppercase + ascii_lowercase
# On a busy machine, BENCH_CLOCK=cpu gives steadier ratios than the wall clock.
BY_CPU = os.environ.get("BENCH_CLOCK") == "cpu"
AVX512 = "avx512bw" in Path("/proc/cpuinfo").read_text()  # some goals are higher with it
REPEATS = 5
REPEAT_TIMEOUT_SECONDS = 5.0  # no further repeat starts after this long

_scratch = tempfile.TemporaryDirectory(prefix="emine-bench-")


def scratch(name: str) -> Path:
    """The path of a file that lasts until the benchmark ends."""
    return Path(_scratch.name) / name


def _visit(path: list[str], aoi: str) -> None:
    if not path or path[-1] != aoi:
        path.append(aoi)


def random_paths(count: int, shortest: int, longest: int, aois: int, seed: int = 1) -> list[str]:
    """Uniformly random paths, a letter per visit, with no adjacent repeats."""
    rng = random.Random(seed)
    paths = []
    for _ in range(count):
        length = rng.randint(shortest, longest)
        path: list[str] = []
        while len(path) < length:
            for aoi in rng.choices(LETTERS[:aois], k=length - len(path)):
                _visit(path, aoi)
        paths.append("".join(path))
    return paths


def noisy_routes(
    count: int,
    shortest: int,
    longest: int,
    aois: int,
    routes: int = 8,
    noise: float = 0.2,
    seed: int = 1,
) -> list[str]:
    """Copies of a few random routes. `noise` is a visit's chance of being skipped, replaced or
    preceded by another. Unlike random paths, these do not merge into nothing at once."""
    rng = random.Random(seed)
    originals = random_paths(routes, shortest, longest, aois, seed)
    paths = []
    for _ in range(count):
        path: list[str] = []
        for aoi in rng.choice(originals):
            visits = aoi
            if rng.random() < noise:
                random_aoi = rng.choice(LETTERS[:aois])
                visits = rng.choice(["", random_aoi, random_aoi + aoi])
            for visit in visits:
                _visit(path, visit)
        paths.append("".join(path))
    return paths


KINDS: dict[str, Callable[[int, int, int, int], list[str]]] = {
    "random": random_paths,
    "routes": noisy_routes,
}


def write_lines(name: str, lines: Iterable[str]) -> Path:
    with scratch(name).open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return scratch(name)


def write_strings(paths: Iterable[str], name: str = "paths.txt") -> Path:
    """A strings file with participants S1, S2, ..."""
    return write_lines(name, (f"S{number}: {path}" for number, path in enumerate(paths, 1)))


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    peak_mb: float | None = None
    result: Any = None  # what a call returned, or the bytes that a process printed

    @property
    def seconds(self) -> float:
        return self.cpu if BY_CPU else self.wall

    def json(self) -> Any:
        """The last result that emine printed."""
        return json.loads(self.result.splitlines()[-1])


def fastest(measure: Callable[[], Timing], repeats: int = REPEATS) -> Timing:
    timings = [measure()]
    while len(timings) < repeats and sum(t.wall for t in timings) < REPEAT_TIMEOUT_SECONDS:
        timings.append(measure())
    return min(timings, key=lambda timing: timing.seconds)


def time_call(function: Callable[[], Any], repeats: int = REPEATS) -> Timing:
    """A peer's call alone, without its start-up or the reading of its data."""

    def measure() -> Timing:
        wall, cpu = time.perf_counter(), time.process_time()
        result = function()
        return Timing(time.perf_counter() - wall, time.process_time() - cpu, None, result)

    return fastest(measure, repeats)


def time_process(argv: Sequence[str | Path], repeats: int = REPEATS) -> Timing:
    """A whole process, which must succeed. Peak memory needs GNU time, because the figure that
    the system gives for a child of Python includes Python's own. GNU time adds a millisecond, so
    only the first run has it."""
    gnu_time = shutil.which("time")
    meter = [gnu_time, "-f", "%M", "-o", str(scratch("peak"))] if gnu_time else []
    words = [str(word) for word in argv]

    def measure() -> Timing:
        with scratch("stdout").open("wb") as out, scratch("stderr").open("wb") as err:
            start = time.perf_counter()
            child = subprocess.Popen(
                meter + words, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )
            _, child.returncode, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
        if child.returncode != 0:
            raise SystemExit(f"{shlex.join(words)} failed:\n{scratch('stderr').read_text()}")
        peak_mb = int(scratch("peak").read_text()) / 1024 if gnu_time else None
        meter.clear()
        cpu = usage.ru_utime + usage.ru_stime
        return Timing(wall, cpu, peak_mb, scratch("stdout").read_bytes())

    return fastest(measure, repeats)


def time_emine(
    commands: str, *files: Path, form: str = "json", threads: int = 1, repeats: int = REPEATS
) -> Timing:
    argv = [EMINE, "--format", form, "--threads", str(threads), "-c", commands]
    return time_process([*argv, *files], repeats)


def peer(module: str) -> Any:
    """The imported module, or None with a note if it is not installed."""
    try:
        return importlib.import_module(module)
    except ImportError:
        print(f"({module} is not installed, so its rows have no ratio)")
        return None


def agree(what: str, ours: Any, theirs: Any, tolerance: float = 1e-9) -> None:
    """Stops the benchmark unless the answers are equal, or close if they are real numbers."""
    if isinstance(ours, float) or isinstance(theirs, float):
        same = math.isclose(ours, theirs, rel_tol=tolerance, abs_tol=tolerance)
    else:
        same = ours == theirs
    if not same:
        raise SystemExit(f"{what}: emine gives {ours!s:.200}, the peer {theirs!s:.200}")


def heading(title: str) -> None:
    print(f"\n{title:<52} {'wall ms':>9} {'CPU ms':>9} {'peak MB':>7}", flush=True)


def peak_text(*timings: Timing) -> str:
    peaks = [timing.peak_mb for timing in timings if timing.peak_mb]
    return f"{max(peaks):.0f}" if peaks else "-"


def row(
    label: str, ours: Timing, name: str = "", theirs: Timing | None = None, goal: float = 0
) -> None:
    """One line: our figures and, if the peer ran, its time and how many times faster we are."""
    line = f"  {label:<50} {ours.wall * 1e3:9.1f} {ours.cpu * 1e3:9.1f} {peak_text(ours):>7}"
    if theirs:
        ratio = theirs.seconds / ours.seconds
        line += f"  {ratio:5.1f}x {name} ({theirs.seconds * 1e3:,.0f} ms)"
        if goal:
            line += f", goal {goal:.3g}x" + (" MISSED" if ratio < goal else "")
    print(line, flush=True)


def compare_threads(label: str, commands: str, file: Path) -> None:
    """A row for two threads against one, which must print the same. Only the wall clock can tell
    what the second thread gains."""
    one, two = (time_emine(commands, file, threads=threads) for threads in (1, 2))
    agree(label, two.result, one.result)
    row(label, two, "one thread", None if BY_CPU else one, 1.8)
