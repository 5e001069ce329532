"""The tabulars of a LaTeX file. pylatexenc parses them; nothing is run, and no other file is opened."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from ... import caps
from ...errors import LimitError
from .grid import BOLD, END_BOLD, THIN, Cell, Printed, Row, cell_of, spread

_NEXT_CELL, _RULE, _ACROSS, _DOWN = "\ue004", "\ue005", "\ue006", "\ue007"  # marks, as for bold
_TABULARS = {"[{": "tabular longtable array tblr NiceTabular", "{[{": "tabular* tabularx tabulary"}
# By their arguments, where * and [ are optional: the macros that print nothing, and those that print their last one.
_SILENT = {
    "": "it em rm sc tt sf itshape scshape normalfont tiny scriptsize footnotesize small normalsize large displaystyle "
    "scriptstyle relax allowbreak raggedright centering strut hfil hfill hfilneg xspace left right ! ( ) / "
    "endhead endfirsthead endfoot endlastfoot",
    "[": "addlinespace footnotemark",
    "*[[{": "cite citep citet citealp parencite label ref footnote tablefootnote tnote hspace vspace phantom hphantom "
    "vphantom color cellcolor rowcolor arrayrulecolor noalign cline cmidrule cdashline hhline caption includegraphics",
    "[{{": "rule fontsize",
}
_WRAPPERS = {
    "[{": "text textrm textit texttt textsf textsc textnormal mathrm mathit mathsf emph underline uline ul ensuremath "
    "ding mbox num numprint thead makecell shortstack textsuperscript textsubscript textbf mathbf bm boldsymbol pmb",
    "[{{": "textcolor colorbox parbox rotatebox scalebox raisebox href",
    "{{{": "multicolumn",
    "[{[{[{": "multirow",
}
_PAIRS = {"[{{": "diagbox backslashbox frac dfrac tfrac sfrac nicefrac"}
_RULES = {"[": "toprule midrule bottomrule hline hdashline", "{": "Xhline", "{{{": "specialrule"}
_SIGNS = {
    **{"epsilon": "ε", "cdot": "×", "textpm": "±", "textsuperscript": "^", "textsubscript": "_", "|": "|"},
    **dict.fromkeys(("backslash", "textbackslash", "setminus"), "\\ "),
    **dict.fromkeys(("\\", "newline", "quad"), " "),
    **{"checkmark": "✓", "cmark": "✓", "xmark": "✗"},
    **dict.fromkeys(",;:", THIN),
}
# A private macro whose definition is in another file is known by its name.
_BOLD = re.compile(r"(?i)(text|math)?(bf|bold)(series|math|symbol|face)?|bm|pmb|(?-i:B)|best\w*|first|sota|winner")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|def)\*?\s*\{?\\([A-Za-z]+)\}?\s*"
    r"(?:\[([0-9])\](?:\[([^\]\n]*)\])?|(?:#([0-9]))*)\s*(?=\{)"
)
# After a digit, with more cells to come, a percent sign lacks its backslash and starts no comment.
_COMMENT = re.compile(r"(\\.)|(?:(?<![0-9])%|%(?![^&\\\n]{0,100}[&\\])).*")
_NOT_SET = re.compile(r"(?s)\\begin\{(comment|verbatim|lstlisting)\}.*?(?:\\end\{\1\}|\Z)|\\iffalse\b.*?(?:\\fi\b|\Z)")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_FLOAT = re.compile(r"\\(?:begin|end)\{(?:sideways|wrap)?table")
_NOT_ARGUMENTS = re.compile(r"(?<=\\cmidrule)(?:\[[^\]\n]*\])?\s?\([^()\n]*\)|\\penalty[0-9]+")


def _by_name(*tables: dict[str, str]) -> dict[str, str]:
    return {name: arguments for table in tables for arguments, names in table.items() for name in names.split()}


_KNOWN = _by_name(_SILENT, _WRAPPERS, _PAIRS, _RULES)
_IS_SILENT, _IS_WRAPPER, _IS_PAIR, _IS_RULE, _IS_TABULAR = map(
    _by_name, (_SILENT, _WRAPPERS, _PAIRS, _RULES, _TABULARS)
)
_BEGIN = re.compile(rf"\\begin\{{(?:{'|'.join(map(re.escape, _IS_TABULAR))})\}}")


class Latex:
    """A document. Its own macros are replaced by their definitions, as text."""

    def __init__(self, source: str) -> None:
        source = _COMMENT.sub(lambda found: found[1] or "", source)
        source = _NOT_SET.sub(lambda found: "\n" * found[0].count("\n"), source)
        self._source = _without_dollars(_NOT_ARGUMENTS.sub("", source))
        self._breaks = [found.start() for found in re.finditer("\n", self._source)]
        self._left = caps.MAX_MACRO_LENGTH
        self._context = latexwalker.get_default_latex_context_db()
        self._own = {found[1]: found for found in _DEFINITION.finditer(self._source) if found[1] not in _KNOWN}
        arguments = dict(_KNOWN)
        for name, found in self._own.items():
            count = int(found[2] or found[4] or 0)
            arguments[name] = "{" * count if found[3] is None else "[" + "{" * (count - 1)
        macros = [macrospec.MacroSpec(*own) for own in arguments.items()]
        environments = [macrospec.EnvironmentSpec(*own) for own in _IS_TABULAR.items()]
        self._context.add_context_category("tables", macros, environments, prepend=True)
        self._words = latex2text.LatexNodes2Text()

    def tables(self) -> Iterator[Printed]:
        """Every tabular, or the whole text if it is a tabular's body alone."""
        source, end, caption = self._source, 0, ""
        if not _BEGIN.search(source):
            yield Printed(self._rows(self._parsed(source)))
        while begin := _BEGIN.search(source, end):
            nodes = self._parsed(source, begin.start(), 1)
            start, end = end, max(begin.end(), nodes[0].pos + nodes[0].len if nodes else 0)
            after = re.compile(r"\\end\{\w*table\*?\}|\\begin\{\w*tab|\Z").search(source, end)
            *floats, around = re.split(_FLOAT, source[start : after and after.start()])
            captions = (self._parsed(around, at.end(), 1) for at in re.finditer(r"\\caption(\[.*?\])?(?=\{)", around))
            rows = self._rows(getattr(nodes[0], "nodelist", None) or []) if nodes else []
            arguments = getattr(getattr(nodes[0], "nodeargd", None), "argnlist", None) if nodes else None
            if arguments and arguments[-1]:
                _join_halves(rows, arguments[-1].latex_verbatim()[1:-1])
            # The tabulars of one float share its caption.
            caption = cell_of(" ".join(map(self._text, captions))).text or ("" if floats else caption)
            yield Printed(rows, caption)

    def marked(self, source: str) -> str:
        """The text of a piece of LaTeX, with its marks of bold."""
        return self._text(self._parsed(_without_dollars(source)))

    def _parsed(self, source: str, start: int = 0, most: int | None = None) -> list[Any]:
        return list(
            latexwalker.LatexWalker(source, self._context).get_latex_nodes(start, read_max_nodes=most)[0][:most]
        )

    def _rows(self, nodes: Sequence[Any]) -> list[Row]:
        rows, tall = list[Row](), []
        for is_end, run in groupby(nodes, lambda node: getattr(node, "macroname", "") in ("\\", "tabularnewline")):
            if is_end:
                continue
            own = list(run)
            text, cells = self._text(own), list[Cell]()
            for marked in text.replace("\n", " ").split(_NEXT_CELL):
                wide, high = (re.search(f"{mark}(-?[0-9]{{1,3}}){mark}", marked) for mark in (_ACROSS, _DOWN))
                cell = cell_of(re.sub(f"([{_ACROSS}{_DOWN}]).*?\\1|{_RULE}", "", marked))
                width = max(1, int(wide[1])) if wide else 1
                if high:
                    tall.append((cell, len(rows), int(high[1]), range(len(cells), len(cells) + width)))
                cells += [cell, *[cell._replace(spanned=True)] * (width - 1)]
            first = next((node for node in own if self._text([node]).strip(f" \t\n{_RULE}")), own[0])
            start = first.pos + len(first.latex_verbatim()) - len(first.latex_verbatim().lstrip())
            rows.append(Row(bisect(self._breaks, start) + 1, cells, _RULE in text))
        for cell, at, height, columns in tall:
            spread(cell, rows[at : at + height] if height > 0 else rows[max(0, at + height + 1) : at], columns)
        return rows

    def _text(self, nodes: Sequence[Any]) -> str:
        parts, bold, gap = [], 0, ""
        for node in filter(None, nodes):
            if isinstance(node, latexwalker.LatexMacroNode):
                parts.append(self._macro(node))
                bold += parts[-1].count(BOLD) - parts[-1].count(END_BOLD)
                gap = " " if parts[-1].startswith("\\") else ""  # keeps an unknown macro's arguments apart
            elif hasattr(node, "nodelist"):
                parts.append(self._text(node.nodelist or []).replace(_NEXT_CELL, " & ") + gap)
            elif (chars := getattr(node, "specials_chars", "")) == "&":
                parts.append(END_BOLD * bold + _NEXT_CELL)
                bold, gap = 0, ""
            else:
                parts.append(THIN if chars == "~" else getattr(node, "chars", chars))
                gap = ""
        return "".join(parts) + END_BOLD * bold

    def _macro(self, node: Any) -> str:
        name, given = node.macroname, getattr(node.nodeargd, "argnlist", None) or []
        if name in self._own:
            return self._expanded(self._own[name], given)
        if name in _IS_RULE or name in _IS_SILENT:
            return _RULE if name in _IS_RULE else ""
        texts = [self._text([argument]) for argument in given if argument]
        if _BOLD.fullmatch(name):  # with no argument it lasts to the end of the cell or the group
            return BOLD + texts[-1] + END_BOLD if texts else BOLD
        if name in _IS_PAIR and len(texts) > 1:
            return (" \\ " if name.endswith("box") else "/").join(texts[-2:])
        if name in ("multicolumn", "multirow") and len(texts) > 2:
            mark = _ACROSS if name == "multicolumn" else _DOWN
            return f"{mark}{texts[1 if name == 'multirow' and given[0] else 0].strip()}{mark}{texts[-1]}"
        if name == "ding":
            return "✓" if texts in (["51"], ["52"]) else "✗"
        if name in _IS_WRAPPER:
            return _SIGNS.get(name, "") + "".join(texts[-1:])
        sign = _SIGNS.get(name) or self._words.node_to_text(node) or " ".join([f"\\{name}", *texts, ""])
        return sign + str(node.macro_post_space)

    def _expanded(self, definition: re.Match[str], given: Sequence[Any]) -> str:
        body = "".join(node.latex_verbatim() for node in self._parsed(self._source, definition.end(), 1))[1:-1]
        values = {str(n): own.latex_verbatim().strip("[]") if own else definition[3] for n, own in enumerate(given, 1)}
        body = re.sub("#([1-9])", lambda found: values.get(found[1]) or "", body)
        self._left -= len(body) + 1
        if self._left < 0:
            raise LimitError(f"the file's macros stand for more than {caps.MAX_MACRO_LENGTH} characters")
        text = self._text(self._parsed(body))
        return text.removesuffix(END_BOLD) if text == BOLD + END_BOLD else text  # a switch, such as \bf


def _join_halves(rows: Sequence[Row], columns: str) -> None:
    r"""In the columns `r@{$\pm$}l` or `r@{.}l`, one figure stands in two cells."""
    columns = re.sub(rf"\*\{{([0-9]{{1,2}})\}}({_GROUP})", lambda found: found[2][1:-1] * int(found[1]), columns)
    pieces = re.findall(rf"[@!]{_GROUP}|{_GROUP}|\[[^\]]*\]|[A-Za-z]", columns)
    places = accumulate(map(str.isalpha, pieces))
    for at, piece in reversed(list(zip(places, pieces, strict=True))):
        if piece[0] in "@!" and re.search(r"\\(text)?pm|±|^@\{\.\}", piece):
            sign = "." if piece == "@{.}" else " ± "
            for cells in (row.cells for row in rows if len(row.cells) > at > 0):
                left, right = cells[at - 1], cells.pop(at)
                if right.text and not right.spanned:
                    cells[at - 1] = left._replace(text=left.text + sign + right.text)


def _without_dollars(source: str) -> str:
    """Mathematics is read as text, so that a dollar sign which is not closed cannot swallow cells."""
    return re.sub(r"(\\.)|\$", lambda found: found[1] or "{}", source)


@cache
def no_document() -> Latex:
    """For the LaTeX in the cells of other formats."""
    return Latex("")
