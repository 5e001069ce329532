import io
import itertools
import sys

import openpyxl
import pytest

from rigorous import caps
from rigorous.errors import InputError, LimitError
from rigorous.readers.rows import file_rows
from rigorous.readers.source import opened


def read_rows(source, **options):
    with opened(source) as file:
        yield from file_rows(file, **options).filled()


def read(content, **options):
    stream = io.StringIO(content) if isinstance(content, str) else io.BytesIO(content)
    return [(row.line, row.cells) for row in read_rows(stream, **options)]


def workbook(**sheets):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(packed)
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_as_it_is_saved(encoding, delimiter, end):
    text = 'Title\n\nε|b\n|\n"x\ny"| 2\n3|\n'.replace("|", delimiter).replace("\n", end)
    assert read(text.encode(encoding)) == [(1, ["Title"]), (3, ["ε", "b"]), (5, ["x\ny", "2"]), (7, ["3", ""])]


def test_delimiter_and_marks():
    rows = list(read_rows(io.StringIO("One, two, three\nFour, five, six\na;b\n0,5;1,234\n")))
    assert rows[-1] == (4, ["0,5", "1,234"], "comma")
    assert read("id,text\n1,a;b\n2,c;d\n")[-1] == (3, ["2", "c;d"])
    assert read("sep=|\na|b,c\n") == [(2, ["a", "b,c"])]
    assert [row.marks for row in read_rows(io.StringIO("1.234;2"))] == ["unknown"]


def test_an_older_encoding_keeps_labels_distinct():
    (_, cells), *_ = read("é,è,1".encode("cp1252"))
    assert len(set(cells)) == 3


def test_paths_and_standard_input(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text("1,2\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1,2\n")))
    assert list(read_rows(tmp_path / "a.csv")) == list(read_rows("-")) == [(1, ["1", "2"], "plain")]
    for source in [tmp_path, tmp_path / "absent", "a\0b", 3]:
        with pytest.raises(InputError, match=r"cannot read|must be a path"):
            list(read_rows(source))


def test_looking_first_loses_nothing():
    with opened(io.BytesIO(("\n {}\n" * 3000).encode("utf-16"))) as file:
        assert file.start.startswith("{}")
        assert "".join(file.chunks()) == "\n {}\n" * 3000


def test_rows_come_before_the_end_of_the_file():
    class Endless:
        def read(self, size):
            return b"1,0\n" * size

    assert len(list(itertools.islice(read_rows(Endless()), 5000))) == 5000


def test_workbooks():
    packed = workbook(Data=[["a", None, " b "], [], [0.1 + 0.2, 7, True]])
    assert read(packed) == [(1, ["a", "", "b"]), (3, ["0.3", "7", "TRUE"])]
    assert read(workbook(Notes=[["Made by us last year."]], Data=[[1]])) == [(1, ["1"])]
    two = workbook(A=[[1]], B=[[2]])
    assert read(two, sheet="b") == [(1, ["2"])]
    for sheet, message in [(None, "several sheets"), ("C", "no sheet 'C'")]:
        with pytest.raises(InputError, match=message):
            read(two, sheet=sheet)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'a,b\n1,"2\n3,4\n', "line 2: a quotation mark"),
        (b"a\n\0", "line 2: .* not text"),
        (b"%PDF-1.4", "a PDF"),
        (b"PK\x03\x04 and no more", "not a readable xlsx"),
        (b"\xff\xfea\x00\x00", "not valid UTF-16"),
    ],
)
def test_bad_files(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("limit", ["MAX_LINE_LENGTH", "MAX_FILE_BYTES", "MAX_XLSX_BYTES", "MAX_XLSX_ROWS"])
def test_limits(monkeypatch, limit):
    content = workbook(A=[[], *[[]] * 9000, ["x" * 30000]]) if "XLSX" in limit else "1," * 5000
    monkeypatch.setattr(caps, limit, 8000)
    with pytest.raises(LimitError, match="8000"):
        read(content)
