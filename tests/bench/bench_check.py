"""How often `check` rejects in seeded synthetic studies: with no true effect, and with one."""

import json
import math
import random

from harness import LETTERS, time_emine, write_lines

STUDY_COUNT = 200
PARTICIPANT_COUNT = 12
AOIS = LETTERS[:8]
ALPHA = 0.05
# Two standard errors above ALPHA.
MAX_NULL_RATE = ALPHA + 2 * math.sqrt(ALPHA * (1 - ALPHA) / STUDY_COUNT)
METHODS = ["emine", "longest --support 50", "sta --support 50", "consensus", "walk", "median"]


def create_path(rng: random.Random, route: str, adherence: float) -> str:
    """It starts on the first AoI, as after a fixation cross. Each later visit is the route's next
    with a chance of `adherence`, and otherwise random, with some AoIs more attractive."""
    path, progress = AOIS[0], 0
    for _ in range(rng.randint(8, 16)):
        if rng.random() < adherence:
            aoi, progress = route[progress % len(route)], progress + 1
        else:
            aoi = rng.choices(AOIS, weights=range(len(AOIS) + 3, 3, -1))[0]
        path += aoi if aoi != path[-1] else ""
    return path


def measure_rejection_rates(adherence: float) -> list[float]:
    rng = random.Random(1)
    rows = ["participant,stimulus,aoi"]
    for study in range(STUDY_COUNT):
        route = "".join(rng.sample(AOIS[1:], len(AOIS) - 1))
        for participant in range(PARTICIPANT_COUNT):
            rows += [f"P{participant},{study},{aoi}" for aoi in create_path(rng, route, adherence)]
    file = write_lines("studies.csv", rows)
    rates = []
    for method in METHODS:
        commands = "; ".join(
            f"stimulus {study}; set seed {study}; check {method} --rounds 39"
            for study in range(STUDY_COUNT)
        )
        lines = time_emine(commands, file, threads=2, repeats=1).result.splitlines()
        p_values = [result["p"] for result in map(json.loads, lines) if "p" in result]
        rates.append(sum(p <= ALPHA for p in p_values) / len(p_values))
    return rates


def main() -> None:
    title = f"check: share of {STUDY_COUNT} studies with p <= {ALPHA}"
    print(f"\n{title:<46}" + "".join(f"{method.split()[0]:>11}" for method in METHODS))
    for adherence in (0, 0.25, 0.5, 0.75):
        rates = measure_rejection_rates(adherence)
        label = f"{adherence:.0%} of visits follow a route" if adherence else "no true effect"
        verdict = "  MISSED" if adherence == 0 and max(rates) > MAX_NULL_RATE else ""
        print(f"  {label:<44}" + "".join(f"{rate:11.1%}" for rate in rates) + verdict, flush=True)


if __name__ == "__main__":
    main()
