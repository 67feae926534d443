"""Reading files: exports and fixation tables against pandas and polars, gaze, and strings."""

import itertools
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import (
    agree,
    heading,
    peer,
    random_paths,
    row,
    scratch,
    time_call,
    time_emine,
    write_lines,
    write_strings,
)

RECORDING, KIND, INDEX = "Recording name", "Eye movement type", "Eye movement type index"
DURATION = "Gaze event duration [ms]"
USED = [
    "Recording timestamp [ms]",
    "Participant name",
    RECORDING,
    "Presented Stimulus name",
    KIND,
    DURATION,
    INDEX,
    "Fixation point X [DACS px]",
    "Fixation point Y [DACS px]",
]


def generate_pro_lab_lines(megabytes: int) -> Iterator[str]:
    """Synthetic, a row per sample, 80 columns. The columns in use are first and last, as in Pro
    Lab, so that no reader can stop early in a line."""
    rng = random.Random(1)
    yield "\t".join(USED[:3] + [f"Measure {n}" for n in range(71)] + USED[3:])
    fillers = [
        "\t".join(rng.choice(["", "Valid", f"{rng.uniform(0, 999):.3f}"]) for _ in range(71))
        for _ in range(997)
    ]
    size = event = time = 0
    while size < megabytes * 1e6:
        person, index = divmod(event, 2000)
        samples = rng.randint(12, 48) if event % 2 else 4
        kind, point = "Saccade", "\t"
        if event % 2:
            kind, point = "Fixation", f"{rng.randrange(1920)}\t{rng.randrange(1080)}"
        rest = f"page{index // 200}\t{kind}\t{samples * 8}\t{index // 2}\t{point}"
        for _ in range(samples):
            time += 8
            line = f"{time}\tP{person}\tRecording {person}\t{rng.choice(fillers)}\t{rest}"
            size += len(line) + 1
            yield line
        event += 1


def generate_gaze_lines(count: int) -> Iterator[str]:
    rng = random.Random(1)
    yield "time_ms,x,y"
    x = y = 0.0
    for time in range(count):
        if time % 250 == 0:
            x, y = rng.uniform(0, 1920), rng.uniform(0, 1080)
        yield f"{time},{rng.gauss(x, 2):.1f},{rng.gauss(y, 2):.1f}"


def count_fixations(frame: Any) -> int:
    return len(
        {(r, i) for r, k, i in zip(frame[RECORDING], frame[KIND], frame[INDEX]) if k[0] == "F"}
    )


def bench_export() -> None:
    export = write_lines("export.tsv", generate_pro_lab_lines(200))
    ours = time_emine("info", export)
    pandas, polars = peer("pandas"), peer("polars")
    if pandas:
        theirs = time_call(lambda: pandas.read_csv(export, sep="\t", usecols=USED))
        agree("fixations", ours.json()["fixations"], count_fixations(theirs.result))
        row("Pro Lab export, 200 MB, 80 columns", ours, "pandas", theirs, goal=2)
    if polars:
        theirs = time_call(lambda: polars.read_csv(export, separator="\t", columns=USED))
        agree("fixations", ours.json()["fixations"], count_fixations(theirs.result))
        row("Pro Lab export, 200 MB, 80 columns", ours, "polars", theirs, goal=2)
    if not pandas and not polars:
        row("Pro Lab export, 200 MB, 80 columns", ours)


def write_workbook(row_count: int) -> Path:
    """The export's first and last ten columns, with shared strings, as Excel writes them."""
    namespace = "http://schemas.openxmlformats.org"
    root = f'xmlns="{namespace}/spreadsheetml/2006/main"'
    relations = f"{namespace}/officeDocument/2006/relationships"
    string_indices: dict[str, int] = {}

    def format_cell(reference: str, text: str) -> str:
        if text[0].isdigit():
            return f'<c r="{reference}"><v>{text}</v></c>'
        index = string_indices.setdefault(text, len(string_indices))
        return f'<c r="{reference}" t="s"><v>{index}</v></c>'

    def format_row(number: int, line: str) -> str:
        texts = line.split("\t")
        cells = (
            format_cell(f"{chr(ord('A') + column)}{number}", text)
            for column, text in enumerate(texts[:10] + texts[-10:])
            if text
        )
        return f'<row r="{number}">{"".join(cells)}</row>'

    def format_relationship(kind: str, target: str) -> str:
        return (
            f'<Relationships xmlns="{namespace}/package/2006/relationships">'
            f'<Relationship Id="rId1" Type="{relations}/{kind}" Target="{target}"/></Relationships>'
        )

    lines = itertools.islice(generate_pro_lab_lines(200), row_count + 1)
    rows = "".join(format_row(number, line) for number, line in enumerate(lines, 1))
    strings = "".join(f"<si><t>{text}</t></si>" for text in string_indices)
    overrides = "".join(
        f'<Override PartName="/xl/{part}.xml" ContentType="application/vnd.openxmlformats-'
        f'officedocument.spreadsheetml.{kind}+xml"/>'
        for part, kind in [("workbook", "sheet.main"), ("sharedStrings", "sharedStrings")]
    )
    parts = {
        "[Content_Types].xml": f"<Types>{overrides}</Types>",
        "_rels/.rels": format_relationship("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": format_relationship("worksheet", "sheet1.xml"),
        "xl/workbook.xml": f'<workbook {root} xmlns:r="{relations}"><sheets>'
        '<sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/sharedStrings.xml": f"<sst {root}>{strings}</sst>",
        "xl/sheet1.xml": f'<worksheet {root}><dimension ref="A1:T{row_count + 1}"/>'
        f"<sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(scratch("export.xlsx"), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return scratch("export.xlsx")


def bench_workbook() -> None:
    workbook = write_workbook(100_000)
    ours = time_emine("info", workbook)
    pandas = peer("pandas") if peer("openpyxl") else None
    theirs = time_call(lambda: pandas.read_excel(workbook, usecols=USED)) if pandas else None
    if theirs:
        agree("fixations", ours.json()["fixations"], count_fixations(theirs.result))
    row("XLSX, 100,000 rows, 20 columns", ours, "pandas", theirs, goal=5)
    if ours.peak_mb and ours.peak_mb >= 64:
        print("  memory goal of 64 MB MISSED")


def generate_fixation_lines(participant_count: int, quote: str) -> Iterator[str]:
    rng = random.Random(1)
    yield "participant,stimulus,start_ms,duration_ms,x,y"
    for participant, stimulus in itertools.product(range(participant_count), range(20)):
        keys = f"{quote}P{participant}{quote},{quote}page{stimulus}{quote}"
        for index in range(100):
            x, y = rng.uniform(0, 1920), rng.uniform(0, 1080)
            yield f"{keys},{index * 450},{rng.randint(80, 400)},{x:.1f},{y:.1f}"


def bench_fixation_table() -> None:
    pandas = peer("pandas")
    for label, quote in ("fixation table", ""), ("the same with quoted text", '"'):
        table = write_lines("fixations.csv", generate_fixation_lines(400, quote))
        ours = time_emine("info", table)
        theirs = time_call(lambda: pandas.read_csv(table)) if pandas else None
        if theirs:
            agree("fixations", ours.json()["fixations"], len(theirs.result))
        row(f"{label}, 800,000 rows", ours, "pandas", theirs, goal=2)


def main() -> None:
    heading("Loading (the peers only read the columns)")
    bench_export()
    bench_fixation_table()
    bench_workbook()
    gaze = write_lines("gaze.csv", generate_gaze_lines(1_000_000))
    row("raw gaze, 1,000,000 samples, with detection", time_emine("info", gaze))
    paths = random_paths(100_000, 40, 40, 12)
    row("100,000 strings of 40 letters", time_emine("info", write_strings(paths)))
    words = (f"P{n}," + ",".join(f"area-{aoi}" for aoi in path) for n, path in enumerate(paths))
    row("100,000 rows of 40 words", time_emine("info", write_lines("words.csv", words)))


if __name__ == "__main__":
    main()
