import io
import json
import random
import tracemalloc
from fractions import Fraction

import pytest

from rigorous import InputError, LimitError, caps
from rigorous.questions.mean_bound import mean_bound
from rigorous.readers import json_stream, source

RECORDS = [{"id": 1, "loss": 0.25}, {"id": 2, "loss": 1}, {"id": 3, "loss": 0.125}, {"id": 4, "loss": 0}]
HARNESS = "".join(
    json.dumps({"doc_id": doc, "doc": {"answer": "4"}, "filtered_resps": [reply], "filter": name, "acc": acc}) + "\n"
    for name, results in [
        ("strict", [("4", 1.0), ("", 0.0), ("5", 0.0)]),
        ("loose", [("4", 1.0), ("4.0", 1.0), ("5", 0.0)]),
    ]
    for doc, (reply, acc) in enumerate(results)
)


def read(text, **options):
    return mean_bound(io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text), 0.05, **options)


@pytest.mark.parametrize(
    "text",
    [
        "id,loss\n1,0.25\n2,1\n3,0.125\n4,0\n",
        "\ufeffRun 7, final\r\n\r\nID, Loss \r\n1,25%\r\n,\r\n2,TRUE\r\n3,1/8\r\n4,false",
        "Loss\nid;loss\n1;0,25\n2;1,0\n3;0,125\n4;0\n",
        "[draft]\nid\tloss\n1\t2.5E-01\n2\t1.0\nid\tloss\n3\t.125\n4\t-0\n".encode("utf-16"),
        "loss\n0,25\n1\n0,125\n0\n",
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2).encode("utf-16"),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps({"model": "a", "tags": [{"name": "b"}], "results": RECORDS}),
        json.dumps({f"q{record['id']}": record for record in RECORDS}),
        '{"model": "a", "loss": [0.25, true, "0.125", 0]}',
        '{"loss": {"0": 0.25, "1": 1, "2": 0.125, "3": 0}}',
        '{"columns": ["id", "loss"], "data": [[1, 0.25], [2, 1], [3, 0.125], [4, 0]]}',
    ],
)
def test_files_as_saved(text):
    result = read(text, loss_column="loss", loss="bounded")
    assert (result.m, result.mean.exact) == (4, Fraction(11, 32))


def test_workbook(tmp_path, cli):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in [["Results"], [], ["id", "Correct"], [1, True], [2, 0], [], [3, 1.0, "checked"]]:
        book.active.append(row)
    book.save(tmp_path / "results.xlsx")
    found = cli("bound --score-column correct --sides 1 --delta 0.05 --format json", tmp_path / "results.xlsx").json
    assert (found["m"], found["mean"]["exact"], found["high"]["exact"]) == (3, "2/3", "1")
    assert found["low"]["lower"].startswith("0.13535")  # 3p² − 2p³ = 0.05


@pytest.mark.parametrize("text", ["0\n1\nFALSE\n", "[0, 1.0, false]"])
def test_bare_values_on_standard_input(text, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(text))
    assert "1 error in 3 examples" in cli("bound - --lower-is-better").out


def test_labels():
    text = "y,a,b\n1,1.0,2\nTRUE,true,1\ncat,Cat,dog\nNone,None,0\n"
    result = read(text, truth="y", prediction=["a", "b"])
    assert [(column.name, column.count) for column in result.columns] == [("a", 0), ("b", 3)]
    assert read(text, truth="y", prediction="b", higher_is_better=True).mean.exact == Fraction(1, 4)


def test_harness_logs():
    both = read(HARNESS, score_column="acc")
    assert (both.m, [(one.name, one.count) for one in both.columns]) == (3, [("acc,strict", 1), ("acc,loose", 2)])
    assert read(HARNESS, score_column="acc,loose").mean.exact == Fraction(2, 3)
    strict = read(HARNESS, score_column="acc", where="filter=strict")
    assert (strict.m, strict.mean.exact, strict.method) == (3, Fraction(1, 3), "exact")
    averaged = read(HARNESS, score_column="acc", id_column="doc_id")
    assert (averaged.m, averaged.rows, averaged.mean.exact, averaged.method) == (3, 6, Fraction(1, 2), "gaffke")
    labels = read(HARNESS, truth="doc.answer", prediction="filtered_resps", where={"filter": "loose"})
    assert labels.mean.exact == Fraction(1, 3)
    with pytest.raises(InputError, match="the values are 'strict', 'loose'"):
        read(HARNESS, score_column="acc", where="filter=none")
    with pytest.raises(InputError, match="repeats"):
        read(HARNESS, score_column="acc", id_column="doc_id", loss="zero-one")


def test_each_id_has_the_same_weight():
    text = "task,id,loss\na,1,1\na,1.0,0\na,1,0\na,2,1\nb,1,0\n"
    result = read(text, loss_column="loss", id_column=["task", "id"])
    assert (result.m, result.mean.exact) == (3, Fraction(4, 9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,loss\n1,0\n\n2,\n", "line 4: 'loss' is missing"),
        ("id,loss\n1,0\n2\n", "line 3: 'loss' is missing"),
        ('loss\n0\n""\n1\n', "line 3: 'loss' is missing"),
        ("id,loss\n1,1.0000000000000000001\n", "line 2: 'loss' is '1.0000000000000000001', outside"),
        ('[{"loss": -1e-400}]', "line 1, item 1: 'loss' is '-1e-400', outside"),
        ("id,loss\n1,0,5\n", "line 2 has 3 cells"),
        ("loss\n0\t5\n0\t1\n", "line 2 has 2 cells"),
        ("id;loss\n1;1,000\n", "line 2: 'loss' is ambiguous"),
        ("id,loss\n1,0\n2,1\nMean,0.5\n", "line 4.*summary"),
        ("id,loss\n1,0\n1,1\n", "line 3: 'id' repeats"),
        ("Title\nid,cost\n1,0\n", "no column 'loss', only 'id', 'cost'"),
        ("loss,loss\n0,1\n", "2 columns are called"),
        ("id,loss\n", "no results"),
        ("\n", "empty"),
        ('{"loss": 0}\n{"cost": 1}\n', "line 2: 'loss' is missing"),
        ('{"loss": 0}\n{"loss": 1\n', "line 2: not valid JSON"),
        ('{"loss": 0}\n{"loss": 1, "loss": 0}\n', "line 2: the key 'loss' is repeated"),
        ('[{"loss": 0},\n{"loss": 1}', "line 2: not valid JSON"),
        ('[{"loss": 0}]\n[{"loss": 1}]', "line 2: text follows"),
        ('{"dev": [{"loss": 0}], "test": [{"loss": 1}]}', "both 'dev' and 'test'"),
    ],
)
def test_bad_files(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, loss_column="loss", loss="bounded")


def test_a_file_with_names_needs_a_choice():
    with pytest.raises(InputError, match=r"`score_column`.*the columns are 'correct'"):
        read("correct\n1\n")


@pytest.mark.parametrize("depth", [caps.MAX_JSON_DEPTH, 100_000])
def test_nesting_limit(depth):
    with pytest.raises(LimitError, match="nested"):
        read('{"loss": 0, "x": ' + "[" * depth + "]" * depth + "}", loss_column="loss")


def test_record_limit(monkeypatch):
    monkeypatch.setattr(caps, "MAX_JSON_RECORD", 1000)
    assert read(json.dumps([0, 1] * 1000)).m == 2000
    with pytest.raises(LimitError, match="longer than 1000"):
        read('{"loss": 0, "x": "' + "a" * 10**6, loss_column="loss")


@pytest.mark.parametrize("chunk", [1, 3, 17, 50])
def test_values_that_cross_a_chunk(chunk, monkeypatch):
    monkeypatch.setattr(source, "_CHUNK", chunk)
    monkeypatch.setattr(json_stream, "_AT_ONCE", chunk)
    values = [f"{n**5}e-9" for n in range(60)] + ["true", "0." + "3" * 70]
    expected = mean_bound(values, 0.05, loss="bounded").high
    assert read(f"[{', '.join(values)}]", loss="bounded").high == expected
    lines = "\n".join(f'{{"note": "\\u00e9\\"{value}", "x": {value}}}' for value in values)
    assert read(lines, loss_column="x", loss="bounded").high == expected


@pytest.mark.parametrize(("start", "row", "end"), [("x,y\n", "0.{},1\n", ""), ("[", '{{"x": 0.{}}},', '{"x": 0}]')])
def test_memory_grows_by_little_more_than_the_values(start, row, end):
    peaks = []
    for rows in (10_000, 40_000):
        file = io.BytesIO((start + "".join(map(row.format, range(rows))) + end).encode())
        tracemalloc.start()
        mean_bound(file, 0.05, loss_column="x", loss="bounded", method="hoeffding")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 30_000 * 200  # bytes for each further row


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_files_give_a_result_or_an_input_error():
    draw, outcomes = random.Random(5), set()
    seeds = ["id,loss\n1,0.25\n2,1\n", json.dumps(RECORDS), json.dumps({"data": RECORDS}), '{"loss": {"0": 1}}']
    for _ in range(1500):
        text = list(draw.choice(seeds))
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(text) + 1)
            text[at : at + draw.randint(0, 6)] = draw.choice([*'{}[]",:;\t\n-.e9²', "", "null", "[]", "{}"])
        try:
            outcomes.add(read("".join(text), loss_column="loss", loss="bounded", method="hoeffding").m > 0)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
