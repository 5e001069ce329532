import json

import pytest
from reading import LOSS, read, said

from rigorous import caps


@pytest.mark.parametrize("padding", [10, 50_000])
def test_a_long_line_is_refused_before_it_is_decoded(monkeypatch, padding):
    line = json.dumps({"loss": 1, "notes": [0] * padding})
    text = '{"loss": 0}\n' * 3000 + line
    monkeypatch.setattr(caps, "MAX_JSON_LINE", 150_100)
    assert read(text, **LOSS).m == 3001
    assert "line 3001 is longer than 150100" in said(text + " " * 150_100 + "?", **LOSS)
