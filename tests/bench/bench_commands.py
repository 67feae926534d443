"""Every command through each interface, on a usual study and at ten times each of its dimensions.
A line that takes over a second in the workbench is also interrupted there.

Arguments, if any, choose the studies by name and the lines by how they start."""

import json
import os
import random
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import harness
from bench_workbench import Terminal, open_terminal
from harness import EMINE, LETTERS, time_emine

# Participants, stimuli, and fixations in a trial.
STUDIES = {
    "usual": (40, 20, 100),
    "participants": (400, 20, 100),
    "stimuli": (40, 200, 100),
    "fixations": (40, 20, 1000),
}
COLUMNS, ROWS, CELL = 4, 3, 300
FORMATS = ["json", "text", "csv"]
HEADINGS = [*FORMATS, "svg", "peak MB", "screen", "progress", "Ctrl-C"]
LABEL_WIDTH = 60
SLOW_SECONDS = 1.0
TIMEOUT_SECONDS = 5
CANCEL_GOAL_SECONDS = 0.1
INTERRUPT_FRACTIONS = [0.25, 0.5, 0.9]  # of a line's time
PROGRESS_MARK, KEY_BAR_MARK = b" stops", b"F1"
MOUSE_ON_MARK, MOUSE_OFF_MARK = b"?1000h", b"?1000l"
MEASURES = """normalised lcs cityblock euclidean category needleman scanmatch vector mannan
    mannan-unique eyenalysis multimatch""".split()
SEARCHES = ["longest --support 50", "scs", "median"]
# Each of these is timed on the first stimulus, on all stimuli pooled, and on each stimulus.
ANALYSES = [
    *"""paths fixations quality metrics outliers timeline page emine tree longest scs dotplot sta
    consensus median compare check discover transitions mine distance cluster mds
    timecourse""".split(),
    "metrics --by aoi",
    "metrics --by both",
    "page --heat",
    "page --common",
    "emine --by similarity",
    "why A",
    "longest --support 50",
    "longest --curve",
    "compare --held-out",
    "search ABC --gap 3",
    "flow A",
    *(f"mine --method {method}" for method in ["prefixspan", "apriori", "tpattern"]),
    "mine --support 50",
    "mine --support 20",
    "mine --support 20 --max-gap 2",
    "distance --pairs",
    *(f"distance --summary --measure {measure}" for measure in MEASURES),
    "groups expertise",
    "test fixations --by expertise",
    "test dwell_ms --by expertise",
    "timecourse --by expertise",
]
LINES = [
    *(f"{scope}{line}" for line in ANALYSES for scope in ["", "stimulus all; ", "each stimulus "]),
    *"info set stimulus level group find-aois quiz help theme tutorial aois new report".split(),
    *(f"check {method}" for method in [*SEARCHES, "sta", "consensus", "dotplot"]),
    *(f"outliers --method {method}" for method in SEARCHES),
    "add new A B C",
    "drop P1; undo",
    "select expert",
    "grid 10x8; paths",
    "rename A header",
    "page P1",
    "emine; next; prev; goto last; steps",
    "emine; table",
    "merge P1 P2",
    "lcs P1 P2",
    "align P1 P2",
    "dotplot P1 P2",
    "compare all",
    "costs --measure euclidean",
    "distance P1 P2",
    "exercise --seed s1",
    "participant P1",
    "offset P1 5 5; paths",
    "aoi add new 0 0 50 50; paths",
    "set fixation-merge 75,30; paths",
    "metrics; sort fixations; filter P1; row 2; keys",
    "stimulus all; fixations; sort duration; filter P1",
    "stimulus all; distance --pairs; sort value",
    "each participant metrics",
    "save {scratch}.yaml --force",
    "report; export {scratch}.html --force",
    "emine; export {scratch}-{{stimulus}}.csv --force",
    "stimulus all; distance; export {scratch}.csv --force",
]
# Every line loads its study. The rest wait for a user, only run other commands, or have their own
# benchmark.
UNTIMED = {
    "load",
    "sample",
    "answer",
    "play",
    "back",
    "script",
    "source",
    "quit",
    "recover",
    "copy",
    "mark",
    "segment",
    "transcode",
}


def get_corner(aoi: str) -> tuple[int, int]:
    row, column = divmod(LETTERS.index(aoi), COLUMNS)
    return column * CELL, row * CELL


def write_study(participants: int, stimuli: int, fixation_count: int) -> Path:
    """Synthetic fixations of one to three a visit, along noisy copies of routes."""
    rng = random.Random(participants)
    fixations = ["participant,stimulus,start_ms,duration_ms,x,y"]
    lengths = fixation_count * 4 // 10, fixation_count * 6 // 10
    for page in range(stimuli):
        paths = harness.noisy_routes(participants, *lengths, COLUMNS * ROWS, routes=3, seed=page)
        for number, path in enumerate(paths, 1):
            start = 0
            for aoi in (aoi for aoi in path for _ in range(rng.randint(1, 3))):
                x, y = (edge + round(rng.triangular(0, CELL - 1)) for edge in get_corner(aoi))
                duration = rng.randint(80, 500)
                fixations.append(f"P{number},page{page},{start},{duration},{x},{y}")
                start += duration + 30
    people = [f"P{n},{rng.choice(['novice', 'expert'])}" for n in range(1, participants + 1)]
    aois = [
        {"name": aoi, "category": f"kind{index % 3}", "rectangle": [*get_corner(aoi), CELL, CELL]}
        for index, aoi in enumerate(LETTERS[: COLUMNS * ROWS])
    ]
    files = [
        harness.write_lines("fixations.csv", fixations),
        harness.write_lines("people.csv", ["participant,expertise", *people]),
        harness.write_lines("aois.yaml", [f"aois: {json.dumps(aois)}"]),
    ]
    study = [
        "emine-study: 1",
        f"sources: {json.dumps([{'file': file.name} for file in files])}",
        f"settings: {{screen: {COLUMNS * CELL}x{ROWS * CELL}}}",
    ]
    return harness.write_lines("study.yaml", study)


def print_untimed() -> None:
    timed = {command.split()[0] for line in LINES for command in line.split(";")}
    commands = {command["name"] for command in time_emine("help", repeats=1).json()["commands"]}
    for name in sorted(commands - timed - UNTIMED):
        print(f"({name} has no line in this benchmark)")


class Stopwatch:
    """Types into the workbench, and times its output from then on by the benchmark's clock."""

    def __init__(self, terminal: Terminal, keys: bytes) -> None:
        self.terminal = terminal
        self.read_clock = terminal.get_cpu_seconds if harness.BY_CPU else time.perf_counter
        self.start = self.read_clock()
        self.output = b""
        os.write(terminal.master, keys)

    def get_seconds(self) -> float:
        return self.read_clock() - self.start

    def wait_for(self, *marks: bytes, timeout: float = TIMEOUT_SECONDS) -> bool:
        """Whether one of the marks was written before `timeout` seconds from the start."""
        wall_deadline = time.perf_counter() + 10 * timeout  # an idle process uses no CPU time
        while not any(mark in self.output for mark in marks):
            if self.get_seconds() >= timeout:
                return False
            if time.perf_counter() >= wall_deadline:
                raise SystemExit(f"The workbench never showed any of {marks}")
            if select.select([self.terminal.master], [], [], 0.005)[0]:
                self.output += os.read(self.terminal.master, 65536)
        return True


@contextmanager
def start_line(commands: str, study: Path) -> Iterator[Stopwatch]:
    """The line is entered after the study has loaded. It ends by writing MOUSE_ON_MARK."""
    with open_terminal(EMINE, "--threads", "1", study) as (terminal, _):
        terminal.press_keys(b"theme default\r", b"now default")
        yield Stopwatch(terminal, f"{commands}; set mouse on\r".encode())


def time_workbench(commands: str, study: Path) -> tuple[float, float]:
    """Seconds from Enter to the drawn result, and to the first progress display or else that."""
    with start_line(commands, study) as stopwatch:
        stopwatch.wait_for(PROGRESS_MARK, MOUSE_ON_MARK)
        progress_seconds = stopwatch.get_seconds()
        has_progress = PROGRESS_MARK in stopwatch.output
        if stopwatch.wait_for(MOUSE_ON_MARK):
            stopwatch.output = b""
            os.write(stopwatch.terminal.master, b"set mouse off\r")  # read after the frame is drawn
            stopwatch.wait_for(MOUSE_OFF_MARK)
        seconds = stopwatch.get_seconds()
        return seconds, progress_seconds if has_progress else seconds


def time_interruption(commands: str, study: Path, delay: float) -> float:
    """Seconds from Ctrl-C, pressed `delay` seconds after Enter, to the redrawn screen."""
    with start_line(commands, study) as stopwatch:
        stopwatch.wait_for(MOUSE_ON_MARK, timeout=delay)
        response = Stopwatch(stopwatch.terminal, b"\003")
        response.wait_for(KEY_BAR_MARK)
        return response.get_seconds()


def time_script(commands: str, study: Path, form: str) -> harness.Timing | None:
    """None if it used TIMEOUT_SECONDS of processor time."""
    limited = ["sh", "-c", f'ulimit -c 0; ulimit -S -t {TIMEOUT_SECONDS}; "$@"; exit', "sh"]
    argv = [*limited, EMINE, "--format", form, "--threads", "1", "-c", commands, str(study)]
    try:
        return harness.time_process(argv, repeats=1)
    except SystemExit as failure:
        if "CPU time limit exceeded" in str(failure):
            return None
        raise


def format_time(seconds: float | None) -> str:
    if seconds is None or seconds >= TIMEOUT_SECONDS:
        return f">{TIMEOUT_SECONDS * 1e3:.0f}"
    return f"{seconds * 1e3:.0f}"


def time_figure(commands: str, study: Path) -> str:
    """A dash if the result has no figure, or is too large for one."""
    line = f"{commands}; export {harness.scratch('figure.svg')} --force"
    try:
        timing = time_script(line, study, "json")
    except SystemExit:
        return "-"
    return format_time(timing.seconds if timing else None)


def time_formats(commands: str, study: Path) -> list[str]:
    """The cells up to the peak memory. If the first format times out, the rest are not tried."""
    first = time_script(commands, study, FORMATS[0])
    if not first:
        return [format_time(None), *[""] * len(FORMATS), "-"]
    timings = [first, *(time_script(commands, study, form) for form in FORMATS[1:])]
    return [
        *(format_time(timing.seconds if timing else None) for timing in timings),
        time_figure(commands, study),
        harness.peak_text(*filter(None, timings)),
    ]


def print_row(label: str, cells: list[str]) -> None:
    print(f"{label:<{LABEL_WIDTH}}" + "".join(f"{cell:>9}" for cell in cells), flush=True)


def time_line(line: str, study: Path) -> None:
    commands = line.format(scratch=harness.scratch("out"))
    label = "  " + line.format(scratch="FILE")
    try:
        cells = time_formats(commands, study)
    except SystemExit as refusal:
        print_row(label, [f" refused: {str(refusal).splitlines()[-1][:100]}"])
        return
    seconds, progress_seconds = time_workbench(commands, study)
    cells.append(format_time(seconds))
    if seconds > SLOW_SECONDS:
        slowest = max(
            time_interruption(commands, study, seconds * fraction)
            for fraction in INTERRUPT_FRACTIONS
        )
        cells += [format_time(progress_seconds), format_time(slowest)]
        if progress_seconds > SLOW_SECONDS or slowest > CANCEL_GOAL_SECONDS:
            cells.append("MISSED")
    print_row(label, cells)


def main() -> None:
    names = [word for word in sys.argv[1:] if word in STUDIES] or list(STUDIES)
    prefixes = tuple(word for word in sys.argv[1:] if word not in STUDIES) or ""
    for name in names:
        study = write_study(*STUDIES[name])
        print()
        print_row("{} participants, {} stimuli, {} fixations; ms".format(*STUDIES[name]), HEADINGS)
        for line in LINES:
            if line.startswith(prefixes):
                time_line(line, study)
    print_untimed()


if __name__ == "__main__":
    main()
