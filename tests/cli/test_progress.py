"""What a terminal shows during long work."""

import os
import select
import sys

import pytest

from rigorous.cli import progress

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses a terminal")


def test_the_clock_waits_for_the_bar_to_finish_and_is_wiped(monkeypatch):
    ours, theirs = os.openpty()

    def shown_until(end):
        shown = b""
        while end not in shown:
            assert select.select([ours], [], [], 60)[0]
            shown += os.read(ours, 4096)
        return shown

    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0.01)
    progress._line_is_taken.clear()
    with open(theirs, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        with progress.progress_bar("reading") as advance:
            advance(1, 2)
            with progress.clock():
                assert b"working" not in shown_until(b"50%")
                assert not select.select([ours], [], [], 0.1)[0]
                advance(2, 2)
                assert b"\nworking, " in shown_until(b" s\r").partition(b"100%")[2].replace(b"\x1b[?25h", b"")
        assert shown_until(b"    \r")
    os.close(ours)


def test_the_clock_writes_to_no_file(monkeypatch, capfd):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    with progress.clock():
        select.select([], [], [], 0.05)
    assert capfd.readouterr().err == ""
