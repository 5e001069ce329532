"""What worked in a release works today. Keys, keywords and flags may be added, and words may change.

A number may change only by a break that CHANGELOG.md lists. What users stored always opens, whole.
"""

import io
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from released import surface

import rigorous

TESTS = Path(__file__).parent
RELEASES = sorted(path.parent for path in TESTS.glob("released/*/commands.json"))
PROSE = {"argument", "caveat", "oldStatement", "proved", "reason", "remarks", "repair", "statement", "subject"}
ANSWERED_ANEW = {"mean", "bound-anytime", "results-board"}  # the same call now has another method
# Commands that give their old numbers after the upgrade step of CHANGELOG.md.
UPGRADED = {"bound errors.csv --delta 0.05 --truth truth --prediction first --prediction second": "--independent"}
UNDOCUMENTED = {"breaks", "options", "sampled"}
PARALLEL = {"table", "audit", "verify"}


def recorded(name):
    return [
        pytest.param(release, key, entry, id=f"{release.name} {key}")
        for release in RELEASES
        for key, entry in json.loads((release / f"{name}.json").read_text()).items()
    ]


def one_of_each_class():
    return list({(case.values[0], case.values[2]["class"]): case for case in recorded("calls")}.values())


def differences(old, new, place=""):
    """Where `new` fails to keep what `old` had."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{place}.{key} is gone"
            elif key == "lemmas" and isinstance(value, list):
                yield from (f"{place}.lemmas lost {lemma}" for lemma in value if lemma not in new[key])
            elif key == "comparison" and isinstance(value, list) and isinstance(new[key], list):
                # A new method goes last, so the released positions keep their meaning.
                yield from differences(value, new[key][: len(value)], f"{place}.comparison")
            elif key not in PROSE or type(value) is not type(new[key]):
                yield from differences(value, new[key], f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, now) in enumerate(zip(old, new, strict=True)):
            yield from differences(before, now, f"{place}[{index}]")
    elif type(old) is not type(new) or old != new:
        yield f"{place} was {old!r} and is {new!r}"


def assert_keeps(old, new):
    assert list(differences(old, new)) == []


def assert_takes_the_same_calls(old, new):
    positional = [parameter for parameter in old if "POSITIONAL" in parameter]
    before, now = ({name: rest for name, *rest in (p.split(" ", 2) for p in each)} for each in (old, new))
    assert list(now)[: len(positional)] == list(before)[: len(positional)]
    for name, (kind, default) in before.items():
        assert now[name][0] in (kind, "POSITIONAL_OR_KEYWORD"), name
        assert default in (now[name][1], "required") or now[name][1] == "None", name
    assert all(default != "required" or "VAR" in kind for name, (kind, default) in now.items() if name not in before)


def test_the_comparison_allows_growth_and_nothing_else():
    old = {"m": 1, "cells": [{"holds": True}], "lemmas": ["a"], "caveat": "words"}
    assert_keeps(old, {"m": 1, "cells": [{"holds": True, "p": 0}], "lemmas": ["b", "a"], "caveat": "other", "k": 2})
    for change in ({"m": 2}, {"m": "1"}, {"cells": []}, {"cells": [{"holds": 1}]}, {"cells": [{}]}, {"lemmas": []}):
        assert list(differences(old, old | change))
    assert RELEASES


@pytest.mark.parametrize(("release", "line", "old"), recorded("commands"))
def test_command_gives_the_same_status_and_json(release, line, old, cli, monkeypatch):
    monkeypatch.chdir(release / "files")
    jobs = " --jobs 1" if line.split()[0] in PARALLEL and "--jobs" not in line else ""
    ran = cli(f"{line} {UPGRADED.get(line, '')} --format json{jobs}")
    assert_keeps(old, {"status": ran.status, "json": ran.json if ran.out else None})


@pytest.mark.parametrize(("release", "file", "old"), recorded("writers"))
def test_command_writes_its_file(release, file, old, cli, tmp_path):
    assert cli(old["line"], "-o", tmp_path / file).status == old["status"]
    assert (tmp_path / file).stat().st_size


@pytest.mark.parametrize(("release", "command", "flags"), recorded("flags"))
def test_command_knows_its_flags(release, command, flags, cli):
    """An unknown flag, or one that lacks a value, is refused even beside --help."""
    assert cli(f"{command} --help --no-such-flag").status == 2
    assert [flag for flag, values in flags.items() if cli(f"{command} --help {flag}" + " 1" * values).status] == []


@pytest.mark.parametrize(("release", "name", "old"), recorded("exports"))
def test_export_keeps_its_signature_or_bases(release, name, old):
    assert name in rigorous.__all__
    value = getattr(rigorous, name)
    if "parameters" in old and not isinstance(value, type):
        assert_takes_the_same_calls(old["parameters"], surface.parameters(value))
    if "bases" in old:
        assert set(old["bases"]) <= {base.__name__ for base in value.__mro__}


@pytest.mark.parametrize(("release", "name", "old"), recorded("calls"))
def test_pickle_is_whole_and_equals_the_same_call_today(release, name, old, monkeypatch):
    monkeypatch.chdir(release / "files")
    stored = pickle.loads((release / "pickles" / f"{name}.pickle").read_bytes())
    today = stored if old["call"] is None else surface.evaluate(old["call"])  # None: a break ended that call
    assert type(stored) is type(today)
    if "message" in old:
        assert type(stored) is getattr(rigorous, old["class"])
        assert str(stored) == old["message"]
        return
    for value in [stored] if name in ANSWERED_ANEW else [stored, today]:
        assert_keeps(old["attributes"], surface.attributes(value))
        assert_keeps(old["json"], value.to_dict())
        for method in old["methods"].keys() - UNDOCUMENTED:
            assert_takes_the_same_calls(old["methods"][method], surface.parameters(getattr(value, method)))
        assert all(surface.FORMS[form](value) for form in old["forms"])
        if old["macros"]:
            assert_keeps(old["macros"], surface.macros(value))
    if "certificate" in old["forms"]:
        assert rigorous.check_certificate(stored.certificate()).valid
    assert pickle.loads(pickle.dumps(stored)) == stored
    assert stored.to_dict().keys() >= old["json"].keys()


@pytest.mark.parametrize(("release", "name", "old"), one_of_each_class())
def test_pickle_opens_before_the_package_is_imported(release, name, old, tmp_path_factory):
    # Compiling the package anew for each process would take most of this file's time.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path_factory.getbasetemp() / "bytecode")}
    program = (
        "import pickle, sys; value = pickle.load(sys.stdin.buffer); assert str(value) and repr(value);"
        "from released.surface import FORMS; assert all(FORMS[form](value) for form in sys.argv[1:])"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program, *old.get("forms", [])],
        input=(release / "pickles" / f"{name}.pickle").read_bytes(),
        env=os.environ | bytecode | {"PYTHONPATH": os.pathsep.join([str(TESTS.parent), str(TESTS)])},
        capture_output=True,
    )
    assert ran.returncode == 0, ran.stderr.decode()


@pytest.mark.parametrize(("release", "name", "old"), one_of_each_class())
def test_a_new_pickle_names_no_module_but_the_package(release, name, old, monkeypatch):
    class Watching(pickle.Unpickler):
        def find_class(self, module, name):
            assert not module.startswith("rigorous.")
            return super().find_class(module, name)

    monkeypatch.chdir(release / "files")
    stored = (release / "pickles" / f"{name}.pickle").read_bytes()
    today = pickle.loads(stored) if old["call"] is None else surface.evaluate(old["call"])
    assert str(Watching(io.BytesIO(pickle.dumps(today))).load()) == str(today)
