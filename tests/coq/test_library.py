"""Building the library: what is left out, what is said when it fails, and what is left behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rigorous import InputError, UndecidedError, coq
from rigorous.coq import library, prover
from rigorous.coq.__main__ import modules_in

ROOT = Path(__file__).parents[2]
SIZE = ROOT / "tests" / "certificates" / "format-1" / "size-small.json"


def test_no_check_waits_for_the_table_or_needs_mathcomp(needs_coq):
    files = library.needed(modules_in([]))
    assert "Checkers/Claims.v" in files
    assert not [file for file in files if file.startswith("AllLaws/") or file == "TwoSides/Table.v"]
    assert not [file for file in files if "mathcomp" in (library.SOURCES / file).read_text("utf-8")]
    everything = library.needed(modules_in([]) + modules_in(["TwoSides", "AllLaws"]))
    assert len(everything) == len(list(library.SOURCES.rglob("*.v")))


def test_an_unknown_folder_is_named():
    with pytest.raises(InputError, match=r"no folder 'all-laws'; it has AllLaws, "):
        modules_in(["all-laws"])


def test_a_library_that_does_not_build_is_reported_with_the_version(needs_coq, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "SOURCES", tmp_path)
    monkeypatch.setenv("RIGOROUS_CACHE", str(tmp_path / "cache"))
    (tmp_path / "Statements.v").write_text("Goal True.\nexact tt.\n")
    (tmp_path / "Checkers").mkdir()
    (tmp_path / "Checkers" / "Claims.v").write_text("")
    version = subprocess.run(["coqc", "-print-version"], capture_output=True, text=True).stdout.split()[0]
    ran = cli("check --coq", SIZE)
    assert ran.status == 2
    assert f"the library of proofs does not build with your Coq {version}" in ran.err
    assert "line 2 of Statements.v" in ran.err


@pytest.mark.skipif(os.name != "posix", reason="there are no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_termination_stops_coq_and_leaves_no_folder(tmp_path, name):
    """This coqc never finishes, and says which process it is."""
    scratch, fake, started = tmp_path / "scratch", tmp_path / "bin", tmp_path / "started"
    scratch.mkdir()
    fake.mkdir()
    for package in library._PACKAGES:
        (tmp_path / package).parent.mkdir(parents=True)
        (tmp_path / package).touch()
    (fake / "coqc").write_text(f'#!/bin/sh\n[ "$1" = -q ] || exit 0\necho $$ > "{started}"\nexec sleep 600\n')
    (fake / "coqdep").write_text("#!/bin/sh\necho 'Statements.vo: Statements.v'; echo 'Checkers/Claims.vo: x'\n")
    for program in fake.iterdir():
        program.chmod(0o755)
    environment = {
        "PATH": f"{fake}{os.pathsep}{os.environ['PATH']}",
        "COQPATH": str(tmp_path),
        "TMPDIR": str(scratch),
        "RIGOROUS_CACHE": str(tmp_path / "cache"),
    }
    with subprocess.Popen(
        [sys.executable, "-m", "rigorous", "check", "--coq", SIZE],
        cwd=ROOT,
        env=os.environ | environment,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.Signals[name], signal.SIG_DFL),  # under nohup it would be ignored
    ) as process:
        while not (started.exists() and started.read_text()):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.05)
        assert list(scratch.iterdir())
        process.send_signal(signal.Signals[name])
        assert (process.wait(60), process.stderr.read()) == (-signal.Signals[name], b"")
    assert list(scratch.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)


def test_a_program_keeps_its_own_handler(needs_coq):
    def own(number, frame):
        pass

    before = signal.signal(signal.SIGTERM, own)
    try:
        with library.workspace():
            assert signal.getsignal(signal.SIGTERM) is own
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        coq.prove(coq.Script(("Basics",), (coq.Theorem("nothing", "True", "exact I."),)))
        assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    finally:
        signal.signal(signal.SIGTERM, before)


ROCQ_9 = """Axioms:
Classical_Prop.classic : forall P : Prop, P \\/ ~ P
Uint63Axioms.add_spec :
  forall x y : PrimInt63.int,
  Uint63Axioms.to_Z (PrimInt63.add x y) =
  IntDef.Z.modulo (IntDef.Z.add (Uint63Axioms.to_Z x) (Uint63Axioms.to_Z y))
    Uint63Axioms.wB
PrimInt63.int : Set
"""


def test_the_axioms_are_known_by_their_names_in_rocq_9():
    assert prover._axioms(ROCQ_9) == ("Classical_Prop.classic", "PrimInt63.int", "Uint63Axioms.add_spec")
    with pytest.raises(UndecidedError, match=r"Claim\.add_spec"):
        prover._axioms(ROCQ_9 + "Claim.add_spec : False\n")
