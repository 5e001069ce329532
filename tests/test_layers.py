import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Each imports only from those before it.
LAYERS = [
    *("checker", "startup", "version", "errors", "caps", "inputs", "files", "parallel", "scores"),
    *("arithmetic", "binomial", "holdout", "laws", "bounded", "gaffke", "plans", "coverage", "intervals", "metrics"),
    *("symbolic", "paper", "certificates", "coq"),
    *("readers", "formats", "questions", "cli", "released"),
]
SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.glob("rigorous/**/*.py"))


def imported_layers(source):
    for node in ast.walk(ast.parse((ROOT / source).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = list(source.parts[: -node.level]) if node.level else []
            module = base + (node.module.split(".") if node.module else [])
            yield from ([*module, alias.name][1] for alias in node.names if module[0] == "rigorous")


@pytest.mark.parametrize("layer", LAYERS)
def test_layer_imports_only_from_above(layer):
    sources = [source for source in SOURCES if source.parts[1].removesuffix(".py") == layer]
    used = {name for source in sources for name in imported_layers(source)}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_every_file_belongs_to_a_layer():
    assert {source.parts[1].removesuffix(".py") for source in SOURCES} <= {*LAYERS, "__init__", "__main__"}


def test_slow_libraries_load_only_when_used():
    program = "import sys, rigorous.cli as c; c.run('size --epsilon 0.1 --delta 0.1'.split()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-X", "utf8", "-c", program], cwd=ROOT, capture_output=True, check=True)
    assert b"flint" in loaded.stdout.split()
    assert not {b"sympy", b"mpmath", b"matplotlib", b"numpy", b"openpyxl"} & set(loaded.stdout.split())
