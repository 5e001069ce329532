"""The text of a generated Coq file. It is made from exact numbers. A user's text gets only into comments, escaped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

ROOT = "Rigorous"  # the logical name of proofs/coq


@dataclass(frozen=True)
class Theorem:
    """If `proof` also works on the negation of a false statement, as `settle` does, such a statement is refuted."""

    name: str
    statement: str
    proof: str = "by_computation."
    is_premise: bool = False  # a step towards the claim, which may be true without it
    title: str = ""  # a user's text, for a comment

    def in_one_line(self) -> str:
        return " ".join(self.statement.split())

    def __str__(self) -> str:
        statement = self.statement.replace("\n", "\n  ")
        # In a comment, Coq still reads quotes and the signs that open or close one.
        title = re.sub(r"[^A-Za-z0-9 ,.:;_/+=%-]", lambda sign: f"<U+{ord(sign[0]):04X}>", self.title)
        comment = f"(* {title} *)\n" if title else ""
        return f"{comment}Theorem {self.name} :\n  {statement}."


@dataclass(frozen=True)
class Script:
    """Theorems, after the modules of the library that they import, such as "Checkers.Claims"."""

    imports: tuple[str, ...]
    theorems: tuple[Theorem, ...]

    def __str__(self) -> str:
        header = (
            "From Coq Require Import Reals QArith.\n"
            f"From {ROOT} Require Import {' '.join(self.imports)}.\n"
            "Open Scope R_scope.\n"
        )
        return "\n".join([header, *(f"{theorem}\nProof. {theorem.proof} Qed.\n" for theorem in self.theorems)])

    def numbered(self, number: int) -> "Script":
        """With a number after each theorem's name, so that several scripts can be joined."""
        names = re.compile(rf"\b({'|'.join(theorem.name for theorem in self.theorems)})\b")
        theorems = (
            replace(each, name=f"{each.name}_{number}", proof=names.sub(rf"\1_{number}", each.proof))
            for each in self.theorems
        )
        return replace(self, theorems=tuple(theorems))

    def theorem_at(self, line: int) -> Theorem:
        """The theorem to which a line of the text belongs."""
        started = sum(text.startswith("Theorem ") for text in str(self).splitlines()[:line])
        return self.theorems[max(0, started - 1)]


def joined(scripts: Sequence[Script]) -> Script:
    imports = dict.fromkeys(module for script in scripts for module in script.imports)
    return Script(tuple(imports), tuple(theorem for script in scripts for theorem in script.theorems))


def audit(names: Sequence[str]) -> str:
    """A file that prints the axioms of theorems. It imports nothing, so each axiom is printed with its module."""
    return f"From {ROOT} Require {' '.join(modules_of(names))}.\n\n" + assumptions([f"{ROOT}.{n}" for n in names])


def assumptions(names: Sequence[str]) -> str:
    everything = "".join(f"  let _ := @{name} in\n" for name in names)
    return f"Definition theorems :=\n{everything}  tt.\nPrint Assumptions theorems.\n"


def modules_of(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(name.rpartition(".")[0] for name in names))


def rational(number: Fraction | str | int) -> str:
    """A term for the scope Q.

    >>> [rational(number) for number in ("0.050", "-1/3")]
    ['0.05', '(-(1 # 3))']
    """
    term = real(abs(Fraction(number)))
    term = term.removeprefix("(Q2R ").removesuffix(")")
    return f"(-{term})" if Fraction(number) < 0 else term


def listed(terms: Sequence[str], per_line: int) -> str:
    lines = ("; ".join(terms[start : start + per_line]) for start in range(0, len(terms), per_line))
    return "[" + ";\n  ".join(lines) + "]"


def real(number: Fraction | str | int) -> str:
    """A term that Coq reads as `Q2R` of a rational.

    >>> [real(number) for number in ("0.050", 1, "1/3", "2.5e-300", -2)]
    ['0.05', '1.0', '(Q2R (1 # 3))', '(Q2R 2.5e-300)', '(Q2R (-2.0))']
    """
    value = Fraction(number)
    if value < 0:
        return f"(Q2R {rational(value)})"
    places = value.denominator.bit_length()
    digits, rest = divmod(value.numerator * 10**places, value.denominator)
    if rest:
        return f"(Q2R ({Decimal(value.numerator)} # {Decimal(value.denominator)}))"
    while (places > 1 or digits >= 10**10) and digits % 10 == 0:  # a bare integer would be read as IZR
        digits, places = digits // 10, places - 1
    decimal = Decimal((0, Decimal(digits).as_tuple().digits, -places))  # str(int) has a limit on length
    return f"(Q2R {decimal:e})" if abs(decimal.adjusted()) > 8 else f"{decimal:f}"
