"""The workbench as a terminal sees it: start-up, a step, the keys of each view, and Ctrl-C."""

import fcntl
import os
import select
import shlex
import signal
import struct
import subprocess
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from bench_study import write_study
from harness import EMINE, Timing, heading, noisy_routes, random_paths, row, scratch, write_strings

STARTS = 40
TIMEOUT_SECONDS = 900
QUIET_SECONDS = 0.03
UNANSWERED_SECONDS = 0.2
KEY_GOAL_SECONDS = 0.016
RIGHT, LEFT = b"\033[C", b"\033[D"
DOWN, DELETE, ESCAPE = b"\033[B", b"\033[3~", b"\033"
# Pressed in this order.
LIST_KEYS = [
    ("focus", DOWN),
    ("Down", DOWN),
    ("Up", b"\033[A"),
    ("PgDn", b"\033[6~"),
    ("End", b"\033[F"),
    ("pan", b"\033[1;2C"),
    ("sort", b">"),
    ("sort", b">"),
    ("sort", b"!"),
    ("?", b"?"),
    ("?", b"?"),
    ("filter", b"/"),
    ("filter", b"7"),
    ("filter", b"\177"),
    ("filter", b"\r"),
    ("Home", b"\033[H"),
    ("Down", DOWN),
    ("Enter", b"\r"),
]
# Delete does not apply in every view, so a scanpath is also dropped by name.
CHANGE_KEYS = [("Delete", DELETE), ("Delete", DELETE), ("drop", b"drop ?99\r"), ("undo", b"undo\r")]
# With whether Left and Right step in the view.
STRING_VIEWS = {
    "paths": False,
    "metrics": True,
    "timeline": False,
    "participant S1": False,
    "search AB": True,
    "transitions": True,
    "flow A": False,
    "discover": True,
    "mine": True,
    "sta": False,
    "outliers": False,
    "distance": False,
    "emine": True,
    "tree": True,
}
RECORDING_VIEWS = {
    "paths": False,
    "metrics": True,
    "timeline": False,
    "quality": False,
    "fixations": False,
    "participant P1": False,
    "aois": False,
    "page": True,
    "page --heat": True,
}


class Terminal:
    def __init__(self, master: int, process: int) -> None:
        self.master = master
        self.process = process

    def get_cpu_seconds(self) -> float:
        """Seconds that the main thread has run."""
        return int(Path(f"/proc/{self.process}/schedstat").read_text().split()[0]) / 1e9

    def is_sleeping(self) -> bool:
        return "State:\tS" in Path(f"/proc/{self.process}/status").read_text()

    def read_until(self, mark: bytes) -> bytes:
        seen = b""
        while mark not in seen:
            if not select.select([self.master], [], [], TIMEOUT_SECONDS)[0]:
                raise SystemExit(f"The workbench never showed {mark!r}")
            seen += os.read(self.master, 65536)
        return seen

    def read_until_quiet(self) -> bytes:
        """What is written until the program neither writes nor computes."""
        seen = b""
        while True:
            cpu = self.get_cpu_seconds()
            if select.select([self.master], [], [], QUIET_SECONDS)[0]:
                seen += os.read(self.master, 65536)
            elif self.get_cpu_seconds() == cpu and self.is_sleeping():
                return seen

    def press_keys(self, keys: bytes, mark: bytes = b"\033") -> Timing:
        """The time until the answer arrives, with all its bytes as the result. With an empty mark,
        any answer will do, and a key that has none counts with its processor time."""
        cpu, start = self.get_cpu_seconds(), time.perf_counter()
        os.write(self.master, keys)
        is_answered = mark or select.select([self.master], [], [], UNANSWERED_SECONDS)[0]
        seen = self.read_until(mark)
        wall = time.perf_counter() - start
        seen += self.read_until_quiet()
        cpu = self.get_cpu_seconds() - cpu
        return Timing(wall if is_answered else cpu, cpu, None, seen)


@contextmanager
def open_terminal(
    *argv: str | Path, size: tuple[int, int] = (24, 80)
) -> Iterator[tuple[Terminal, Timing]]:
    """A program in a terminal of its own, and the time that its first prompt took."""
    master, slave = os.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
    environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": str(scratch(""))}
    attach = [(os.POSIX_SPAWN_OPEN, fd, os.ttyname(slave), os.O_RDWR, 0) for fd in range(3)]
    start = time.perf_counter()
    process = os.posix_spawn(argv[0], argv, environment, file_actions=attach, setsid=True)
    terminal = Terminal(master, process)
    try:
        terminal.read_until(b"emine>")
        yield terminal, Timing(time.perf_counter() - start, terminal.get_cpu_seconds())
    finally:
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
        os.close(master)
        os.close(slave)


def compute_median(timings: list[Timing]) -> Timing:
    return Timing(median(t.wall for t in timings), median(t.cpu for t in timings))


def time_start(*argv: str | Path) -> Timing:
    with open_terminal(*argv) as (terminal, timing):
        time.sleep(0.01)  # the kernel's count of CPU time is exact only for a sleeping process
        return Timing(timing.wall, terminal.get_cpu_seconds())


def build_empty() -> Path:
    source, program = Path(__file__).with_name("empty_workbench.c"), scratch("empty")
    flags = subprocess.check_output("pkg-config --cflags --libs ncursesw readline".split())
    compiler = shlex.split(os.environ.get("CC", "cc"))
    subprocess.check_call([*compiler, "-O2", source, "-o", program, *flags.split()])
    return program


def time_start_up() -> None:
    heading("Start-up to the first screen (goal: within three times)")
    empty = build_empty()
    for label, goal in ("welcome", 1 / 3), ("sample", 0), ("sample; emine", 0):
        call = [EMINE] if label == "welcome" else [EMINE, "-ic", label]
        pairs = [(time_start(*call), time_start(empty)) for _ in range(STARTS)]
        ours, theirs = (compute_median(list(side)) for side in zip(*pairs))
        row(label, ours, "empty ncurses and Readline", theirs, goal)


def time_steps(label: str, *arguments: str | Path) -> None:
    with open_terminal(EMINE, *arguments) as (terminal, _):
        terminal.press_keys(b"emine; theme default\r", b"now default")
        for step in 1, 10**9:
            if step > 1:
                terminal.press_keys(b"goto last; theme default\r", b"now default")
            key = RIGHT if step == 1 else LEFT
            timings = [terminal.press_keys(key) for _ in range(8)]
            end = "first" if step == 1 else "last"
            row(f"{label}, {end} 8", compute_median(timings))


def time_keys(terminal: Terminal, label: str, keys: list[tuple[str, bytes]]) -> None:
    """A row for the slowest key."""
    timings = [(terminal.press_keys(key, b""), name) for name, key in keys]
    timing, name = max(timings, key=lambda pair: pair[0].seconds)
    row(f"{label}: {name}" + (" MISSED" if timing.seconds > KEY_GOAL_SECONDS else ""), timing)


def time_views(size: tuple[int, int], kind: str, files: list[Path], views: dict[str, bool]) -> None:
    """The wall clock stops at the first answer, and the processor's when all work is done."""
    heading(f"Slowest key, 10,000 {kind}, {size[1]}x{size[0]} (goal 16 ms)")
    for line, has_steps in views.items():
        with open_terminal(EMINE, "--threads", "1", *files, size=size) as (terminal, _):
            open_view = f"{line}; theme default\r".encode()
            terminal.press_keys(open_view, b"now default")
            steps = [("Right", RIGHT), ("Left", LEFT)] if has_steps else []
            time_keys(terminal, line, [*steps, *LIST_KEYS, ("Esc", ESCAPE)])
            terminal.press_keys(open_view, b"now default")
            terminal.press_keys(DOWN + DOWN, b"")
            time_keys(terminal, line, CHANGE_KEYS)


def time_interruptions() -> None:
    heading("Answering a key (goal: within 100 ms)")
    slow = write_strings(random_paths(3000, 2000, 2000, 26))
    with open_terminal(EMINE, slow) as (terminal, _):
        terminal.read_until_quiet()
        os.write(terminal.master, b"emine\r")
        terminal.read_until(b"stops")
        row("Ctrl-C, during eMINE", terminal.press_keys(b"\003", b"F1"))
    with open_terminal(EMINE, write_strings(random_paths(2, 100_000, 100_000, 26))) as (
        terminal,
        _,
    ):
        for line in "lcs S1 S2", "dotplot S1 S2", "distance S1 S2":
            terminal.read_until_quiet()
            os.write(terminal.master, f"{line}\r".encode())
            time.sleep(0.05)
            row(
                f"Ctrl-C, during {line} of 100,000 visits", terminal.press_keys(b"\003", b"Stopped")
            )


def main() -> None:
    time_start_up()
    heading("One step")
    time_steps("10 scanpaths", "-ic", "sample")
    time_steps("50 long scanpaths", write_strings(noisy_routes(50, 40, 80, 18)))
    time_steps("100,000 scanpaths", write_strings(noisy_routes(100_000, 15, 30, 8)))
    strings = [write_strings(noisy_routes(10_000, 15, 30, 8))]
    recordings = write_study(10_000, 1, 30)
    for size in (24, 80), (45, 160):
        time_views(size, "strings", strings, STRING_VIEWS)
        time_views(size, "recordings", recordings, RECORDING_VIEWS)
    time_interruptions()


if __name__ == "__main__":
    main()
