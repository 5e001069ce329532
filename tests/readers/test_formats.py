"""Each format gives the plain file's result, or is called by its name."""

import bz2
import csv
import gzip
import importlib
import io
import json
import lzma
import pickle
import random
import re
import tarfile
import warnings
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from reading import BOUNDED, LABELS, LOSS, found, lines, read, said, table

from rigorous import compare_models
from rigorous.readers import json_stream, source

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LOGS = Path(__file__).parent / "logs"  # as Inspect and lm-evaluation-harness wrote them, with their mock models


def test_bytes_that_did_not_decode():
    old = "site,loss\nprivé,0\npublic,1\n".encode("cp1252")
    assert found(old, **LOSS) == (2, Fraction(1, 2))
    assert found(old, **LOSS, where="site=privé", encoding="cp1252") == (1, 0)
    for used in ({"where": "site=public"}, {"id_column": "site"}, {"cluster_column": "site"}):
        assert "line 2: 'site' is not valid UTF-8" in said(old, **LOSS, **used)
    assert "`encoding=" in said(old, loss_column="site")
    japanese = "y,p\nア,チ\nア,ア\n".encode("shift_jis")  # the bytes 83 41 and 83 60
    japanese = japanese.replace(b"\x83\x60", b"\x83\x61")  # 41 and 61 are A and a
    assert "`encoding=" in said(japanese, **LABELS)
    assert found(japanese, **LABELS, encoding="shift_jis") == (2, Fraction(1, 2))
    assert "must be a name" in said(old, **LOSS, encoding="no-such")


@pytest.mark.parametrize("packer", [gzip, bz2, lzma, importlib.import_module(source.ZSTD)])
def test_packed_files(packer):
    for text in ("id,loss\n1,0\n2,1\n", '{"loss": 0}\n{"loss": 1}\n'):
        assert found(packer.compress(text.encode()), **LOSS) == (2, Fraction(1, 2))
    assert "cannot read" in said(packer.compress(b"loss\n0\n1\n")[:-6], **LOSS)


def test_parquet_and_arrow():
    pa = pytest.importorskip("pyarrow")
    from pyarrow import feather, parquet

    def stream(data, sink):
        with pa.ipc.new_stream(sink, data.schema) as writer:
            writer.write(data)

    data = pa.table({"loss": pa.array([0.1, 0.2], pa.float32()), "metrics": [{"acc": True}, {"acc": False}]})
    for write in (parquet.write_table, feather.write_feather, stream):
        write(data, sink := io.BytesIO())
        assert found(sink.getvalue(), **BOUNDED) == (2, Fraction(3, 20))
        assert found(sink.getvalue(), score_column="metrics.acc") == (2, Fraction(1, 2))
    assert found(data, **BOUNDED) == (2, Fraction(3, 20))


@pytest.mark.parametrize(
    "text",
    [
        '"id"\t"loss"\n"1"\t0\tTRUE\n"2"\t1\tFALSE\n',
        '"text" "loss"\n"1" "a \\"b\\", c" 1\n"2" "d" 0\n',
        '"loss"\n"1" 1\n"2" 0\n',
        "word loss\n1 a 1\n2 b 0\n",
        "id|loss\n1|1\n2|0\n",
        f'text,loss\n"{"x" * 200_000}",1\nb,0\n',
    ],
    ids=range(6),
)
def test_other_delimited_text(text):
    limit = csv.field_size_limit()
    assert found(text, **LOSS) == (2, Fraction(1, 2))
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("tail", ["", "\n\n", '"x",0.5\n', " y , 0.5", "n,loss\nz,5e-1\n"])
def test_the_quick_paths_are_exact(tail):
    draw = random.Random(3)
    cells = [f"{draw.random():.{draw.choice([0, 2, 6, 6])}f}" for _ in range(15_000)]
    values = list(map(Fraction, cells)) + [Fraction(1, 2)] * bool(tail.strip())
    options = {**BOUNDED, "method": "bernstein"}
    result, plain = read(table("n,loss", enumerate(cells)) + tail, **options), read({"loss": values}, **options)
    assert (result.m, result.mean.exact, result.high) == (len(values), sum(values) / len(values), plain.high)
    assert "line 15002: 'loss' is '1.5', outside" in said(table("n,loss", enumerate([*cells, 1.5])), **BOUNDED)


@pytest.mark.parametrize("at_once", [20, 2**21])
def test_nested_json(at_once, monkeypatch):
    monkeypatch.setattr(json_stream, "_AT_ONCE", at_once)
    monkeypatch.setattr(source, "_CHUNK", 16)
    records = [{"loss": n % 4 == 0, "tags": list(range(20))} for n in range(100)]
    assert found(json.dumps({"a": {"v": 2, "b": records}}), **LOSS) == (100, Fraction(1, 4))
    assert found(json.dumps([{"items": records}]), **LOSS) == (100, Fraction(1, 4))
    two = json.dumps({"eval": {"dev": records[:2], "test": records}})
    assert "`rows='eval.dev'`" in said(two, **LOSS)
    assert found(two, **LOSS, rows="eval.test") == (100, Fraction(1, 4))
    assert read(two, **LOSS, rows="eval.*").m == 102
    events = lines([{"spec": 1}, *[{"type": "log"}] * 700, *({"type": "match", "data": one} for one in records)])
    assert found(events, loss_column="data.loss", where="type=match") == (100, Fraction(1, 4))


def workbook(rows, hidden=(), cached=None):
    book, packed, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for row in hidden:
        book.active.row_dimensions[row].hidden = True
    book.save(packed)
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            content = re.sub("<cellStyles.*</cellStyles>", "", old.read(name).decode())  # of which openpyxl warns
            new.writestr(name, re.sub("<v ?/>|<v></v>", f"<v>{cached}</v>", content) if cached else content)
    return changed.getvalue()


def test_what_a_workbook_does_not_show(monkeypatch):
    formulas = [["loss"], ["=1"], ["=1"]]
    for cached in (None, "0"):
        assert "never calculated" in said(workbook(formulas, cached=cached), **LOSS)
    hiding = workbook([["loss"], [0], [1]], hidden=[3])
    assert "line 3 is hidden or filtered out" in said(hiding, **LOSS)
    assert found(hiding, **LOSS, where="(hidden)=0") == (1, 0)
    assert found(hiding, **LOSS, where="(hidden)>=0") == (2, Fraction(1, 2))
    content = workbook(formulas, cached="1")
    for name in ("catch_warnings", "simplefilter", "filterwarnings", "warn"):
        monkeypatch.setattr(warnings, name, None)
    try:
        assert found(content, **LOSS) == (2, 1)
    finally:
        monkeypatch.undo()


@pytest.mark.parametrize(("shown", "value"), [("0%", 0.86), ("0.0 %", 0.86), ('0"%"', 86)])
def test_a_percentage_in_a_workbook_is_what_it_shows(shown, value):
    book = openpyxl.Workbook()
    for row in (["id", "loss"], [1, value], [2, 0]):
        book.active.append(row)
    book.active["B2"].number_format = shown
    book.save(packed := io.BytesIO())
    assert found(packed.getvalue(), **LOSS, range=(0, 100)) == (2, 43)


def test_records_among_other_fields_and_inside_lists():
    details = {"type": "GEN", **{str(n): {"loss": n % 2} for n in range(4)}}
    assert found(json.dumps({"details": details}), **LOSS) == (4, Fraction(1, 2))
    tasks = [{"marks": [{"result": [{"value": ["cat"]}]}], "guess": guess} for guess in ("cat", "dog")]
    assert found(json.dumps(tasks), truth="marks.0.result.0.value.0", prediction="guess") == (2, Fraction(1, 2))
    assert found("| id | loss |\n|:-:|:-:|\n| 1 | 1 |\n| 2 | 0 |\n", **LOSS) == (2, Fraction(1, 2))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (pickle.dumps([0, 1]), "pickle"),
        (b"SQLite format 3\0", "SQLite"),
        (gzip.compress(b"X\n\0\0\0\3", mtime=0), "R data"),
        (b"@RELATION toy\n@ATTRIBUTE loss NUMERIC\n@DATA\n0\n", "ARFF"),
    ],
)
def test_another_format_is_called_by_its_name(content, name):
    assert name in said(content, **LOSS)


@pytest.mark.parametrize(
    ("log", "metric", "m", "reported"),
    [
        ("epochs.eval", "match", 6, 0.6666666666666666),
        ("epochs.eval", "graded", 6, 0.638888888888889),
        ("best.eval", "accuracy", 6, 0.6666666666666666),
        ("multi.eval", "b", 6, 0.25),
        ("harness", "acc", 12, 0.6666666666666666),
        ("filters", "exact_match,loose", 7, 0.5714285714285714),
        ("filters", "exact_match,strict", 7, 0),
    ],
)
def test_logs_give_the_score_that_the_tool_reported(log, metric, m, reported):
    result = read(LOGS / log, score_column=metric)
    assert (result.m, float(result.mean.exact)) == (m, pytest.approx(reported))
    assert result.warnings == ()


def test_progress_counts_the_bytes_of_all_files():
    calls = []
    read(LOGS / "harness", score_column="acc", progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (sum(log.stat().st_size for log in (LOGS / "harness").iterdir()),) * 2


def zipped(**members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_zip_archive_of_one_file_is_that_file(tmp_path):
    pytest.importorskip("pandas").DataFrame({"loss": [0, 1]}).to_csv(tmp_path / "a.csv.zip")
    for content in (tmp_path / "a.csv.zip", zipped(**{"run/": "", "run/a": '[{"loss": 0}, {"loss": 1}]'})):
        assert found(content, **LOSS) == (2, Fraction(1, 2))
    assert "is a zip archive" in said(zipped(a="loss\n0\n", b="loss\n1\n"), **LOSS)
    assert "is a zip archive" in said(zipped(a=zipped(a=zipped(a="loss\n0\n"))), **LOSS)
    assert "NumPy archive" in said(zipped(**{"loss.npy": "0"}), **LOSS)


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
@pytest.mark.parametrize("layout", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_archive_is_called_by_its_name(mode, layout):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode=mode, format=layout) as archive:
        archive.addfile(tarfile.TarInfo("a.csv"), io.BytesIO())
    assert "is a tar archive" in said(packed.getvalue(), **LOSS)


def test_a_markdown_table():
    text = '# Run "7"\n\n| y | p | note |\n|:--|--:|---|\n| a | a | x \\| y |\n| a | b | 5" |\n'
    assert found(text, **LABELS) == (2, Fraction(1, 2))
    assert found(text + "\nMade in May.\n", **LABELS, missing="wrong") == (2, Fraction(1, 2))
    assert "line 11 starts a second Markdown table" in said(f"{text}\n{text}", **LABELS)
    assert found("```csv\ny,p\na,a\n```\n", **LABELS, missing="wrong") == (1, 0)
    assert "the columns are 'y', 'p', 'note'" in said(text)
    assert found('reply,loss\n"| a | loss |\n|---|---|\n| 1 | 1 |",0\n', **LOSS) == (1, 0)


def test_a_score_under_each_id(tmp_path):
    for name, scores in {"a": {"q1": 1, "q2": 1, "q3": 0}, "b": {"q3": False, "q2": False, "q1": True}}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(scores))
    assert found(tmp_path / "a.json", higher_is_better=True) == (3, Fraction(2, 3))
    assert found(tmp_path / "b.json", loss_column="value") == (3, Fraction(1, 3))
    assert "only '(key)', 'value'" in said(tmp_path / "a.json", **LOSS)
    paired = compare_models(sorted(tmp_path.iterdir()), 0.05, higher_is_better=True)
    assert (paired.m, paired.only_a_wrong, paired.only_b_wrong) == (3, 0, 1)
    assert "aggregate" in said('{"accuracy": 0.61, "f1": 0.58}', higher_is_better=True, loss="bounded")
