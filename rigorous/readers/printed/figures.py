"""What a cell of a results table says, and what its headings mean."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from .grid import Cell


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![a-z])(?:{pattern})(?![a-z])")


MODELS = _words("models?|methods?|systems?|approach(es)?|algorithms?|classifiers?|architectures?|variants?")
BENCHMARKS = _words("benchmarks?|data ?sets?|tasks?|languages?|subjects?|test sets?|corpus")
AVERAGE = _words("avg|ave|averages?|mean|overall")
NO_MODEL = re.compile(r"(?i)total|[Δ∆]( .*)?|(\S+ )?(gains?|improv(\.|ements?)|difference)( (over|vs|from|\().*)?")
YARDSTICK = _words("humans?|experts?|oracle|upper.bound|skyline")  # stands in a table, but does not compete
ACCURACY = _words("acc|accuracy|em|exact.match|pass@1|top.?[15]")
ERROR = _words(r"(?<!standard )(?<!std )(?<!std\. )(?<!std_)(?:err|errors?)(?! bars?)|↓|lower is better")
ERROR_AS_A_TASK = _words(r"errors?[ _-](?:detect|correct|local|ident|class|find|spot|analys|recog|type)\w*")
BOLD_TIES = _words(r"may be first|ties|tied|(?:not|no) (?:\w+ )?significant\w*|indistinguishable|within|overlap\w*")
COUNTS = _words("correct|right|solved|resolved|passed|successes|hits|wins|errors|mistakes")
PLAINLY_OTHER = _words(
    r"f.?1|f.(?:score|measure)|(?:sacre|sp)?bleu(?:rt)?|rouge\w*|chrf|perplexity|auc|auroc|m?iou|mrr"
)
OTHER_METRIC = _words(
    rf"{PLAINLY_OTHER.pattern.removeprefix('(?i)')}|meteor|comet|cider|bertscore|rating|elo|ppl|"
    r"map|ndcg|mcc|matthews|pearson|spearman|corr|correlation|[wc]er|mae|r?mse|fid|"
    r"psnr|ssim|ece|nll|loss|latency|time|speed|throughput|cost|memory|percentile|precision|recall|macro|balanced"
)
SPREAD = re.compile(r"(?i)(?:.*[ _])?(?:±|std ?err(?:or)?|std\.?(?: ?dev\.?)?|s\.?[de]\.?|standard (?:error|dev\w+))")
EXAMPLES = re.compile(r"(?i)[#\s]*(?:n|m|n_total|(?:test |num[ _])?(?:examples|samples|questions|items))")
SETTING = re.compile(  # a number that describes a row, and is no result
    r"(?i)#.*|(?:(?:[a-z.]+ )?(?:params?|parameters|size|[gmt]?flops|tokens|epochs)"
    r"|(?:n.)?shots?|version|year|rank|seed)"
    r"\.?(?: ?\(.*\))?"
)
# Words in which two columns on one test set may differ.
VARIANT = re.compile(
    r"(?i)\b(?:(?:[0-9]+|zero|few)[- ]?shots?|top[- ]?[0-9]+|(?:pass|maj|cons|acc)@[0-9]+|acc(?:uracy|_norm)?|em|cot)\b"
)
MEANS = _words(r"seeds?|runs|trials|folds|repetitions|averaged|(?:mean|average) (?:of|over|across)|(?:avg|mean)@[0-9]+")
GRADED = _words(r"win.?rate|pass@(?:[2-9]|[0-9]{2,})")  # a tie is half a win, and pass@k is mostly estimated
MISSING = re.compile(r"(?i)[\W_]*(?:n/?a|n\.a\.|nan|none|null|tbd|oom|x)?[\W_]*")

_NUMBER = r"(?:[0-9]{0,9}\.[0-9]{1,20}|0,[0-9]{1,20}|[0-9]{1,9}(?:,[0-9]{1,2})?)(?![0-9]|[.,][0-9])"
_FIGURE = re.compile(
    rf"(?:\\[A-Za-z]+\s*|\^[a-z]?|[*∗†‡§¶⋆\s])*(?P<number>{_NUMBER}(?:[eE][+-]?0?[0-9])?)"
    r"(?: ?/ ?(?P<whole>[0-9]{1,18})$)? ?(?P<sign>%)?"
    r"(?P<rest>\s*(?:[^\w\s/.,:×−–-]|[_¹²³⁴-⁹ᵃᵇᶜᵈ]|(?<= )[−–-][0-9]|[0-9]+-shot).*|)"
)
_MARGIN = re.compile(rf"(?:±|\+ ?/? ?[-−]|\\\w*(?:pm|std|sd|err)\w*)[\s_]*({_NUMBER})")
_SHARE = re.compile(rf"\s*\(({_NUMBER} ?%)\)")
_COUNT = re.compile(r"\s*\(([0-9]{1,18} ?/ ?[0-9]{1,18})\)")
_BRACKETED = re.compile(rf"\s*(?:_?\s*\(|_)\s*(?=[0-9]*[.,])({_NUMBER})\s*%?\)?[^0-9]*")


class Digits(NamedTuple):
    value: Fraction
    unit: Fraction  # what the last digit is worth

    @classmethod
    def of(cls, text: str) -> "Digits":
        written = Decimal(text.replace(",", "."))
        return cls(Fraction(written), Fraction(10) ** int(written.as_tuple().exponent))


class Figure(NamedTuple):
    text: str  # the number alone
    digits: Digits
    bold: bool
    percent: bool  # it has the sign
    whole: int | None  # the 500 of 432/500
    margin: str | None
    plus_minus: bool  # otherwise the margin is only a small number in brackets or in a subscript


def figure_in(cell: Cell) -> Figure | None:
    """The number that a cell leads with, past footnote marks and gains. A pair such as 84.6/83.4 is none."""
    found = None if cell.spanned else _FIGURE.fullmatch(cell.text)
    if found is None or re.search(r"/\s*[0-9]|^\s*[→⇒]\s*[0-9]", re.sub(r"\([^()]*\)", "", found["rest"])):
        return None
    if found["number"].isdigit() and not found["sign"] and (share := _SHARE.fullmatch(found["rest"])):
        return figure_in(cell._replace(text=share[1]))  # a count, and then its percentage
    if found["whole"] and not found["number"].isdigit():
        return None
    digits, signed = Digits.of(found["number"]), _MARGIN.search(found["rest"])
    margin = signed or _BRACKETED.fullmatch(found["rest"])
    if margin and not signed and 4 * Digits.of(margin[1]).value > digits.value:  # rather a second result
        margin = None
    if found["sign"] and (counted := _COUNT.fullmatch(found["rest"])):  # a percentage, and then its count
        return figure_in(cell._replace(text=counted[1]))
    whole = int(found["whole"]) if found["whole"] else None
    text = found["number"] + (f"/{whole}" if found["whole"] else "")
    return Figure(text, digits, cell.bold, bool(found["sign"]), whole, margin[1] if margin else None, bool(signed))


def name_in(text: str) -> str:
    """A label without its footnote marks. A dash is none."""
    return " ".join(re.sub(r"(?i)^(?:[-–—]+|n/a)$|\^(?:[^\w\s]+|\w\b)|[†‡§¶\\]|\*+$", "", text).split())
