"""The median path against the same search written on rapidfuzz, and its held-out similarity."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import KINDS, agree, heading, peer, row, time_call, time_emine, write_strings

PAGES = Path(__file__).resolve().parents[3] / "shared" / "data" / "web-pages"
START_COUNT = 3
PERTURBATION_COUNT = 32
WINDOW_RADIUS = 6
TOLERANCE = 1e-10
SEEDS = range(1, 9)


class RapidfuzzMedian:
    """Steepest ascent and then iterated local search. One call of cdist scores a whole step."""

    def __init__(self, paths: list[str], rapidfuzz: Any) -> None:
        self.paths = paths
        self.alphabet = sorted(set("".join(paths)))
        self.cdist = rapidfuzz.process.cdist
        self.scorer = rapidfuzz.distance.Levenshtein.normalized_similarity

    def score(self, candidates: list[str]) -> list[tuple[float, str]]:
        table = self.cdist(candidates, self.paths, scorer=self.scorer, dtype="float64")
        return list(zip(table.mean(axis=1).round(12).tolist(), candidates))

    def list_edits(self, path: str) -> Iterator[str]:
        for index in range(len(path) + 1):
            yield from (path[:index] + aoi + path[index:] for aoi in self.alphabet)
        for index, old in enumerate(path):
            yield from (path[:index] + a + path[index + 1 :] for a in self.alphabet if a != old)
        yield from (path[:index] + path[index + 1 :] for index in range(len(path)))

    def find_best_edit(self, path: str) -> tuple[float, str]:
        repeats = [aoi + aoi for aoi in self.alphabet]
        valid = [edit for edit in self.list_edits(path) if not any(map(edit.__contains__, repeats))]
        return min(self.score(valid), key=rank_scored) if valid else (0.0, path)

    def ascend(self, step: tuple[float, str]) -> tuple[float, str]:
        while (following := self.find_best_edit(step[1]))[0] > step[0] + TOLERANCE:
            step = following
        return step

    def find_median(self) -> str:
        medoids = sorted(self.score(list(set(self.paths))), key=rank_scored)
        best = min(map(self.ascend, medoids[:START_COUNT]), key=rank_scored)
        for index in range(PERTURBATION_COUNT):
            perturbed = perturb_path(best[1], medoids[index % len(medoids)][1], index)
            found = self.ascend(self.score([perturbed])[0])
            best = found if found[0] > best[0] + TOLERANCE else best
        return best[1]


def perturb_path(path: str, donor: str, index: int) -> str:
    centre = int(index * 0.6180339887 % 1 * (len(path) + 1))
    start, end = max(centre - WINDOW_RADIUS, 0), min(centre + WINDOW_RADIUS, len(path))
    window = donor[start * len(donor) // len(path) : end * len(donor) // len(path)]
    return "".join(aoi for aoi, _ in itertools.groupby(path[:start] + window + path[end:]))


def rank_scored(scored: tuple[float, str]) -> tuple[float, str]:
    return -scored[0], scored[1]


def compare_speed() -> None:
    rapidfuzz = peer("rapidfuzz")
    heading("median of 40 synthetic scanpaths")
    for kind, create_paths in KINDS.items():
        for shortest, longest in ((15, 30), (40, 70)):
            paths = create_paths(40, shortest, longest, 12)
            ours = time_emine("median", write_strings(paths))
            theirs = None
            if rapidfuzz:
                theirs = time_call(RapidfuzzMedian(paths, rapidfuzz).find_median, repeats=2)
                agree(kind, "".join(ours.json()["common"]), theirs.result)
            row(f"{kind}, {shortest}-{longest} visits", ours, "rapidfuzz", theirs, 10)


def measure_held_out() -> None:
    print(f"\nheld-out similarity on real pages: seed 1, and the mean of {len(SEEDS)} seeds")
    commands = "; ".join(
        f"set seed {seed}; compare emine sta consensus median --held-out" for seed in SEEDS
    )
    pages = sorted(PAGES.glob("*_Scanpaths.txt"))
    means: dict[str, list[float]] = {}
    for page in pages:
        aois = page.with_name(page.name.replace("Scanpaths", "SegmentedPages"))
        lines = time_emine(commands, page, aois, repeats=1).result.splitlines()
        results = [result for result in map(json.loads, lines) if "methods" in result]
        for index, result in enumerate(results):
            for method in result["methods"]:
                by_seed = means.setdefault(method["method"], [0.0] * len(SEEDS))
                by_seed[index] += method["held_out"] / len(pages)
    for name, by_seed in means.items():
        cells = (
            f"{value:.4f}" + (" (goal 0.40 MISSED)" if name == "median" and value < 0.4 else "")
            for value in (by_seed[0], sum(by_seed) / len(by_seed))
        )
        print(f"  {name:<12}" + "; ".join(cells))


if __name__ == "__main__":
    compare_speed()
    if PAGES.is_dir():
        measure_held_out()
    else:
        print("(../shared/data/web-pages is not here, so the real pages are left out)")
