"""`test` and `timecourse` beside vectorised numpy, and how often `groups`, `test` and `timecourse`
reject in synthetic studies of each design, without an effect and with one."""

import json
import math
import os
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import harness
from harness import EMINE, LETTERS, agree, heading, row, time_call, time_emine, write_lines

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
numpy = harness.peer("numpy")
scipy = harness.peer("scipy")

HEADER = "participant,stimulus,condition,aoi,start_ms,duration_ms"
PARTICIPANT_COUNT, STIMULUS_COUNT, FIXATION_COUNT, AOI_COUNT = 40, 20, 100, 12
BIN_MS = 250
ROUND_COUNT = 9999
REPEAT_COUNT = 20  # extra runs of `test` in one process, to subtract the loading time
STUDY_COUNT = int(os.environ.get("BENCH_STUDIES", "1000"))


def write_typical_study() -> Path:
    rng = random.Random(1)
    lines = [HEADER]
    for participant in range(PARTICIPANT_COUNT):
        for stimulus in range(STIMULUS_COUNT):
            start = 0
            for index in range(FIXATION_COUNT):
                is_drawn = participant % 2 and 20 < index < 40 and rng.random() < 0.1
                aoi = LETTERS[0 if is_drawn else rng.randrange(AOI_COUNT)]
                duration = rng.randint(80, 400)
                condition = "xy"[participant % 2]
                lines.append(f"{participant},{stimulus},{condition},{aoi},{start},{duration}")
                start += duration + 30
    return write_lines("study.csv", lines)


def read_fixations(file: Path) -> Any:
    """Rows of participant, stimulus, AoI, start and duration."""
    converters = {3: LETTERS.index}
    return numpy.loadtxt(
        file, int, delimiter=",", skiprows=1, usecols=(0, 1, 3, 4, 5), converters=converters
    ).T


def draw_labels() -> Any:
    """1 for the first level: the observed labelling, and then each relabelling."""
    labels = numpy.tile(1.0 - numpy.arange(PARTICIPANT_COUNT) % 2, (ROUND_COUNT + 1, 1))
    labels[1:] = numpy.random.default_rng(1).permuted(labels[1:], axis=1)
    return labels


def run_numpy_test(fixations: Any) -> tuple[Any, Any]:
    participants, _, aois, _, durations = fixations
    means = numpy.bincount(participants * AOI_COUNT + aois, durations) / STIMULUS_COUNT
    differences = (4 * draw_labels() - 2) @ means.reshape(-1, AOI_COUNT) / PARTICIPANT_COUNT
    return differences[0], (abs(differences) >= abs(differences[0]) - 1e-9).mean(0)


def bin_with_numpy(file: Path) -> Any:
    """Shares by participant, AoI and bin; NaN after a participant's longest trial."""
    participants, stimuli, aois, starts, durations = read_fixations(file)
    trials, ends = participants * STIMULUS_COUNT + stimuli, starts + durations
    trial_ends = numpy.zeros(PARTICIPANT_COUNT * STIMULUS_COUNT)
    numpy.maximum.at(trial_ends, trials, ends)
    bin_count = math.ceil(trial_ends.max() / BIN_MS)
    sums = numpy.zeros(PARTICIPANT_COUNT * AOI_COUNT * bin_count)
    for offset in range(durations.max() // BIN_MS + 2):
        bins = starts // BIN_MS + offset
        low, high = bins * BIN_MS, numpy.minimum((bins + 1) * BIN_MS, trial_ends[trials])
        overlap = numpy.minimum(ends, high) - numpy.maximum(starts, low)
        kept = overlap > 0
        indices = (participants * AOI_COUNT + aois) * bin_count + bins
        sums += numpy.bincount(indices[kept], overlap[kept] / (high - low)[kept], len(sums))
    is_running = trial_ends[:, None] > numpy.arange(bin_count) * BIN_MS
    counts = is_running.reshape(PARTICIPANT_COUNT, STIMULUS_COUNT, -1).sum(1)
    return sums.reshape(PARTICIPANT_COUNT, AOI_COUNT, -1) / counts[:, None]


def run_numpy_timecourse(file: Path) -> tuple[float, float]:
    """The largest cluster mass, and its p."""
    with numpy.errstate(all="ignore"):
        shares = bin_with_numpy(file).transpose(2, 1, 0)
        labels = draw_labels().T
        masses, max_masses = numpy.zeros((2, AOI_COUNT, ROUND_COUNT + 1))
        for values in shares:
            is_defined = ~numpy.isnan(values[0])
            count, first_counts = is_defined.sum(), is_defined @ labels
            centred = numpy.nan_to_num(values - values[:, is_defined].mean(1, keepdims=True))
            scaled = centred @ labels * numpy.sqrt(count / first_counts / (count - first_counts))
            errors = (centred**2).sum(1, keepdims=True) - scaled**2
            t = scaled / numpy.sqrt(errors / (count - 2))
            t[~((abs(t) > scipy.special.stdtrit(count - 2, 0.975)) & (errors > 1e-12))] = 0
            masses = numpy.where(t * masses > 0, masses + t, t)
            numpy.maximum(max_masses, abs(masses), out=max_masses)
    largest = max_masses.max(0)
    return float(largest[0]), float((largest >= largest[0] * (1 - 1e-9)).mean())


def bench_speed() -> None:
    heading("40 participants, 20 stimuli, 9,999 relabellings")
    file = write_typical_study()
    command = "; test dwell_ms --by condition"
    ours = time_emine(f"stimulus all{command}", file)
    theirs = time_call(lambda: run_numpy_test(read_fixations(file))) if numpy else None
    for test, difference, p in zip(ours.json()["tests"], *theirs.result) if theirs else []:
        agree("difference", test["difference"], float(difference))
        agree("p", test["p"], float(p), 0.03)
    row("test, 12 AoIs, from the file", ours, "numpy", theirs, 2)
    repeated = time_emine(f"stimulus all{command * (1 + REPEAT_COUNT)}", file)
    ours = harness.Timing(
        (repeated.wall - ours.wall) / REPEAT_COUNT, (repeated.cpu - ours.cpu) / REPEAT_COUNT
    )
    fixations = read_fixations(file) if numpy else None
    theirs = time_call(lambda: run_numpy_test(fixations)) if numpy else None
    row("test, 12 AoIs, without loading on either side", ours, "numpy", theirs, 2)
    ours = time_emine(f"stimulus all; timecourse --by condition --bin {BIN_MS}", file)
    theirs = time_call(lambda: run_numpy_timecourse(file)) if numpy and scipy else None
    if theirs:
        largest = max(ours.json()["clusters"], key=lambda cluster: math.fabs(cluster["mass"]))
        agree("mass", abs(largest["mass"]), theirs.result[0])
        agree("p", largest["p"], theirs.result[1], 0.03)
    row(f"timecourse, 12 AoIs, bins of {BIN_MS} ms, from the file", ours, "numpy", theirs, 2)


# The condition of a participant on a stimulus; None if they did not see it.
Assignment = Callable[[int, int], int | None]
DESIGNS: dict[str, Assignment] = {
    "between participants": lambda participant, _: participant % 2,
    "within each, counterbalanced": lambda participant, stimulus: (participant + stimulus) % 2,
    "within only some": lambda participant, stimulus: (
        (participant + stimulus * (participant < 8)) % 2
    ),
    "between stimuli": lambda _, stimulus: stimulus % 2,
    "between participants and stimuli": lambda participant, stimulus: (
        stimulus % 2 if participant % 2 == stimulus % 2 else None
    ),
}
# Each command, with the table and the column of the p that decides.
TESTS = [("groups", "measures", "p"), ("test dwell_ms", "tests", "p_holm")]
TESTS += [("timecourse --bin 200", "clusters", "p")]


def draw_random_effect(rng: random.Random) -> tuple[float, list[str]]:
    """A bias of the log odds of AoI A, and a route through the other AoIs."""
    return rng.gauss(0, 0.5), rng.choices("BCDEFG", k=8)


def write_random_study(assign: Assignment, effect: float, rng: random.Random) -> Path:
    """24 participants and 20 stimuli, which each have a random effect."""
    stimuli = [draw_random_effect(rng) for _ in range(20)]
    lines = [HEADER]
    for participant in range(24):
        bias, route = draw_random_effect(rng)
        for stimulus, (stimulus_bias, stimulus_route) in enumerate(stimuli):
            if (condition := assign(participant, stimulus)) is None:
                continue
            chance = 1 / (1 + math.exp(0.5 - bias - stimulus_bias - effect * condition))
            prefix = f"p{participant},s{stimulus},{'xy'[condition]}"
            for index, others in enumerate(zip(route, stimulus_route)):
                aoi = "A" if rng.random() < chance else rng.choice(others)
                lines.append(f"{prefix},{aoi},{200 * index},200")
    return write_lines("random.csv", lines)


def measure_rejection_rates(assign: Assignment, effect: float, study_count: int) -> list[float]:
    rng = random.Random(1)
    script = "; ".join(f"{command} --by condition --permutations 199" for command, _, _ in TESTS)
    counts = [0] * len(TESTS)
    for _ in range(study_count):
        argv = [EMINE, "--format", "json", "--threads", "1", "-c", f"stimulus all; {script}"]
        file = write_random_study(assign, effect, rng)
        output = subprocess.run([*argv, file], capture_output=True, check=True).stdout
        first_line = -len(TESTS)
        for index, line in enumerate(output.splitlines()[first_line:]):
            _, table, key = TESTS[index]
            counts[index] += any(item[key] < 0.05 for item in json.loads(line)[table])
    return [count / study_count for count in counts]


def bench_rejections() -> None:
    limit = 0.05 + 3 * math.sqrt(0.05 * 0.95 / STUDY_COUNT)
    print(f"\nRejections in {STUDY_COUNT:,} studies with no effect (power at 1 log odds)")
    print(f"  {'':<34}" + "".join(f"{command.split()[0]:>15}" for command, _, _ in TESTS))
    for name, assign in DESIGNS.items():
        rates = measure_rejection_rates(assign, 0, STUDY_COUNT)
        powers = measure_rejection_rates(assign, 1, STUDY_COUNT // 5)
        cells = "".join(f"{f'{rate:.1%} ({power:.0%})':>15}" for rate, power in zip(rates, powers))
        print(f"  {name:<34}{cells}" + (" MISSED" if max(rates) > limit else ""), flush=True)


if __name__ == "__main__":
    bench_speed()
    bench_rejections()
