"""The figures of docs/limits.md are those of the code."""

import math
import re
from pathlib import Path

from rigorous import caps, checker

ROOT = Path(__file__).parents[1]
# How a row starts, and the constant behind each of its figures.
ROWS = {
    "Examples, errors": "MAX_M",
    "A number's exponent": "MAX_EXPONENT",
    "Characters in a number": "MAX_NUMBER_LENGTH",
    "`--digits`": "MAX_DIGITS",
    "`--models`": "MAX_MODELS",
    "`--jobs`": "MAX_JOBS",
    "Cells in": "MAX_TABLE_CELLS",
    "`size`": "MAX_M",
    "`demonstrate --good-error`": "MAX_PLAN_ERRORS",
    "`power`": "MAX_POWER_M",
    "`--population`": "MAX_POPULATION",
    "`--looks`": "MAX_LOOKS",
    "`--method gaffke`": "MAX_DISTINCT",
    "Models": "MAX_COLUMNS",
    "`results`: pairs": "MAX_RANK_PAIRS",
    "Samples that an Inspect log planned": "MAX_ABSENT",
    "`plot results`": "MAX_PLOT_CELLS",
    "`coverage`": "MAX_COVERAGE_M",
    "Size of a file": "MAX_FILE_BYTES",
    "Size of an xlsx": "MAX_XLSX_BYTES",
    "Rows of an xlsx": "MAX_XLSX_ROWS",
    "Characters in a line": "MAX_LINE_LENGTH",
    "Length of a line of JSON": "MAX_JSON_LINE",
    "Characters in a JSON": "MAX_JSON_RECORD",
    "Levels": "MAX_JSON_DEPTH",
    "Title rows": "MAX_TITLE_ROWS",
    "A printed table: characters in the file": "MAX_TABLE_LENGTH",
    "A printed table: lines": "MAX_TABLE_LINES",
    "A printed table: characters in a line": "MAX_TABLE_LINE_LENGTH",
    "A printed table: characters that LaTeX": "MAX_MACRO_LENGTH",
    "m in": "checker.MAX_M MAX_COQ_M",
    "Cells of a certified": "checker.MAX_CELLS checker.MAX_CELLS",
    "Differences other than 0": "checker.MAX_SAMPLE checker.MAX_SAMPLE",
    "Its sizes": "- MAX_COQ_TABLE_M",
    "Errors in `demonstrate`": "checker.MAX_M MAX_COQ_ERRORS",
    "Errors in `demonstrate --good-error`": "- MAX_COQ_PLAN_ERRORS",
    "Examples in": "checker.MAX_SAMPLE checker.MAX_SAMPLE",
    "In place of that": "checker.MAX_AT_ENDS checker.MAX_AT_ENDS",
    "Digits of their values": "- MAX_COQ_SAMPLE_DIGITS",
    "Distinct pairs of a weight": "checker.MAX_SAMPLE checker.MAX_SAMPLE",
    "Examples or clusters": "checker.MAX_M checker.MAX_M",
    "N in": "checker.MAX_WAVE_TERMS MAX_COQ_TERMS",
    "The same, where λ": "- MAX_COQ_STEEP_TERMS",
    "Decimals of λ": "- MAX_COQ_WAVE_DIGITS",
    "Size of a certificate": "checker.MAX_BYTES checker.MAX_BYTES",
    "Seconds": "- MAX_COQ_SECONDS",
    "`epsilon --method paper`: `--grid`": "MAX_P_GRID",
    "`epsilon --method paper` with two sides": "MAX_TWO_SIDED_M",
    "`fourier`: `--terms` |": "MAX_TERMS",
    "`fourier`: `--terms` times": "MAX_TERM_DIGITS",
    "`fourier --epsilon`": "MAX_LISTED_TERMS",
    "`plot fourier`": "MAX_PLOT_TERMS",
    "`mean-tail`: decimals": "MAX_TOLERANCE_DIGITS",
    "`mean-tail`: distinct": "MAX_POINTS",
    "`mean-tail`: rows": "MAX_LAW_ROWS",
    "`mean-tail`: digits": "MAX_DENOMINATOR_DIGITS",
    "`mean-tail`: shapes": "MAX_SHAPE",
}


def spellings(name):
    if name == "-":
        return {""}
    value = getattr(checker if name.startswith("checker.") else caps, name.removeprefix("checker."))
    found = {str(value), f"{value:,}", f"{value / 2**20:g} MiB", f"{value / 2**30:g} GiB"}
    if 10 ** (power := round(math.log10(value))) == value:
        found.add("10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")))
    return found


def test_every_figure_in_the_manual_is_that_of_the_code():
    rows = re.findall(r"^\| (?!what )(.*)\|$", (ROOT / "docs" / "limits.md").read_text("utf-8"), re.M)
    assert len(rows) == len(ROWS)
    for start, names in ROWS.items():
        (row,) = (row for row in rows if row.startswith(start))
        for figure, name in zip(row.split("|")[1:], names.split(), strict=True):
            assert figure.strip() in spellings(name), row


def test_every_other_limit_is_explained_where_it_is_defined():
    stated = {name for names in ROWS.values() for name in names.split()}
    for module, prefix in ((caps, ""), (checker, "checker.")):
        bare = re.findall(r"^(MAX_\w+) = [^#\n]*$", Path(module.__file__).read_text("utf-8"), re.M)
        assert {prefix + name for name in bare} <= stated
