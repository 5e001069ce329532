"""The tail of a count that is drawn without replacement (proofs/finite_lot.py)."""

from flint import arb, fmpq, fmpz

from ..arithmetic.precision import guarded_precision
from .tail import log_ways


class LotTail:
    """P(X ≤ k), where X counts the bad ones among m drawn from a lot with `bad` bad ones. It is a `Quantity`."""

    def __init__(self, k: int, m: int, bad: int, lot: int) -> None:
        # X has the same law with the drawn and the bad exchanged, and the binomial coefficients are then shorter.
        self.k, self.m, self.bad, self.lot = k, min(m, bad), max(m, bad), lot
        self._first = max(0, m + bad - lot)
        self._known = fmpq(0) if k < self._first else fmpq(1) if k >= self.m else None
        if (2 * bad, 2 * k + 1) == (lot, m) or (2 * m, 2 * k + 1) == (lot, bad):
            self._known = fmpq(1, 2)  # by symmetry; no precision would settle this tie in a large lot

    @classmethod
    def upper(cls, k: int, m: int, bad: int, lot: int) -> "LotTail":
        """P(X ≥ k)."""
        return cls(m - k, m, lot - bad, lot)

    def ball(self, bits: int) -> arb:
        """An enclosure with about `bits` correct bits, however small the tail is."""
        with guarded_precision(bits + self.lot.bit_length() + 8):
            if self._known is not None:
                return arb(self._known)
            if (2 * self.k + 1) * self.lot <= 2 * self.m * self.bad:
                return self._sum(bits)
            return 1 - LotTail.upper(self.k + 1, self.m, self.bad, self.lot)._sum(bits)

    def _sum(self, bits: int) -> arb:
        """From term k downward, until the rest is proved small."""
        k, m, bad, spare = self.k, self.m, self.bad, self.lot - self.bad - self.m
        mass = (log_ways(bad, k) + log_ways(self.lot - bad, m - k) - log_ways(self.lot, m)).exp()
        term = total = arb(1)
        small = arb(2) ** -(bits + 4)
        for i in range(k, self._first, -1):
            above, below = i * (spare + i), (bad - i + 1) * (m - i + 1)
            if i % 8 == 0 and above < below and (rest := term * above / (below - above)) < small:
                return mass * total.union(total + rest)
            term = term * above / below
            total += term
        return mass * total

    def exact(self) -> fmpq:
        if self._known is not None:
            return self._known
        m, bad, good, first = self.m, self.bad, self.lot - self.bad, self._first
        term = total = fmpz.bin_uiui(bad, first) * fmpz.bin_uiui(good, m - first)
        for i in range(first + 1, self.k + 1):
            term = term * ((bad - i + 1) * (m - i + 1)) // (i * (good - m + i))
            total += term
        return fmpq(total, fmpz.bin_uiui(self.lot, m))

    @property
    def exact_size(self) -> int:
        if self._known is not None:
            return 0
        return min(self.m, self.lot - self.m) * self.lot.bit_length() * (1 + (self.k - self._first) // 256)
