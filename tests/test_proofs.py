import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import proofs
from rigorous.symbolic.checks import AtMost, Identity

ROOT = Path(__file__).parents[1]


@cache
def checks_of(name):
    return proofs.load(name).checks()


def altered(check):
    """False variants, which show that the check can fail."""
    if isinstance(check, Identity):
        yield replace(check, right=check.right + 1)
        if check.right != 0:
            yield replace(check, right=2 * check.right)
    elif isinstance(check, AtMost):
        yield replace(check, left=check.right, right=check.left)
    else:

        def false_sides(*case):
            left, right = check.sides(*case)
            return (left, right + Fraction(1, 10**30)) if check.equal else (right, left)

        yield replace(check, sides=false_sides)


@pytest.mark.parametrize("name", proofs.names())
def test_every_check_holds(name):
    assert checks_of(name)
    assert [check.name for check in checks_of(name) if not check.holds()] == []


@pytest.mark.parametrize("name", proofs.names())
def test_every_check_fails_when_altered(name):
    assert [false.name for check in checks_of(name) for false in altered(check) if false.holds()] == []


@pytest.mark.parametrize("name", proofs.names())
def test_proof_has_its_parts(name):
    headings = re.findall(r"^\s*(Statement|Argument|Not checked by machine|Used by)$", proofs.load(name).__doc__, re.M)
    assert headings == ["Statement", "Argument", "Not checked by machine", "Used by"]


def test_cited_proofs_exist():
    sources = [*ROOT.glob("rigorous/**/*.py"), *ROOT.glob("docs/*.md")]
    cited = {name for file in sources for name in re.findall(r"proofs/(\w+)\.py", file.read_text("utf-8"))}
    assert cited
    assert cited <= set(proofs.names())
