"""Crowns, shillings and pennies: a purse, and sums as people type them."""

import re

from wfrpdesk.core import typed
from wfrpdesk.core.documents import MOST, Count, Document
from wfrpdesk.core.errors import Refusal

COINS = {"crowns": "Crowns", "shillings": "Shillings", "pennies": "Pennies"}
SHILLING, CROWN = 12, 240
HOW_TO_TYPE = "Type money as 2gc, 5/6, 3s or 12d. A + before it adds, and a − pays."
_THOUSANDS = re.compile(r"(?<=[0-9])(?<!/[0-9])(?<!/[0-9]{2})[,. ](?=[0-9]{3}(?![0-9]))")
_COIN = re.compile(
    r"(?<![0-9])([0-9]{1,6}) ?(?:(gcs?|g|(?:gold )?crowns?|gold)"
    r"|(ss|s|/-?|(?:silver )?shillings?|silver)|(bp|d(?![0-9])|p|(?:brass )?penn(?:y|ies)|pence|brass))(?![a-z])\.?",
    re.IGNORECASE,
)


class Money(Document):
    crowns: Count = 0
    shillings: Count = 0
    pennies: Count = 0

    def __str__(self) -> str:
        return f"{self.crowns} GC {self.shillings}/{self.pennies}"

    @classmethod
    def worth(cls, pennies: int) -> "Money":
        """In the fewest coins."""
        crowns, rest = divmod(pennies, CROWN)
        if crowns > MOST:
            raise Refusal(f"A sum can be {MOST:,} crowns at most.")
        return cls(crowns=crowns, shillings=rest // SHILLING, pennies=rest % SHILLING)

    @property
    def coins(self) -> int:
        return self.crowns + self.shillings + self.pennies

    @property
    def value(self) -> int:
        """In pennies."""
        return CROWN * self.crowns + SHILLING * self.shillings + self.pennies

    def plus(self, more: "Money") -> "Money":
        counts = {coin: getattr(self, coin) + getattr(more, coin) for coin in COINS}
        if max(counts.values()) > MOST:
            raise Refusal(f"A purse holds {MOST:,} of each coin at most.")
        return Money(**counts)

    def less(self, price: "Money") -> "Money":
        """Paid in the coins that are named, as far as there are any. Change is made for the rest."""
        if price.value > self.value:
            raise Refusal(f"That is {sum_text(price.value)}, and the purse holds {sum_text(self.value)}.")
        crowns, shillings, pennies = (getattr(self, coin) - getattr(price, coin) for coin in COINS)
        if pennies < 0:
            shillings, pennies = shillings + pennies // SHILLING, pennies % SHILLING
        if shillings < 0:
            crowns, shillings = crowns + shillings // 20, shillings % 20
        if crowns < 0:
            crowns, shillings = 0, shillings + 20 * crowns
        if shillings < 0:
            shillings, pennies = 0, pennies + SHILLING * shillings
        return Money(crowns=crowns, shillings=shillings, pennies=pennies)

    def after(self, text: str) -> "Money":
        """What a purse holds once this is typed over it: +2gc adds, -5/6 pays, and 12d is all that there is."""
        text = typed.plain_digits(text)
        amount = read_money(text[1:] if text[:1] in ("+", "-") else text)
        return self.plus(amount) if text[:1] == "+" else self.less(amount) if text[:1] == "-" else amount


def sum_text(pennies: int) -> str:
    """As a price is written: 2 GC, 5/6, 3/- or 9d."""
    crowns, shillings, rest = pennies // CROWN, pennies % CROWN // SHILLING, pennies % SHILLING
    small = f"{shillings}/{rest or '-'}" if shillings else f"{rest}d" if rest or not crowns else ""
    return f"{crowns} GC {small}".strip() if crowns else small


def money_in(text: str) -> Money | None:
    """If that is all money, such as “2 GC 7/6” or “12 shillings”."""
    text = _THOUSANDS.sub("", typed.plain_digits(text))
    text = re.sub(r"(?<=[0-9]) ?/ ?([0-9]{1,6})\b(?! ?d)", r"/ \1d", text)
    found, counts = list(_COIN.finditer(text)), dict.fromkeys(COINS, 0)
    if not found or re.sub(r"\band\b|[ ,]", "", _COIN.sub("", text)):
        return None
    for each in found:
        counts["crowns" if each[2] else "shillings" if each[3] else "pennies"] += int(each[1])
    return Money(**{coin: min(MOST, count) for coin, count in counts.items()})


def read_money(text: str) -> Money:
    text = typed.line(text)[:60]
    if not text.strip("0"):
        return Money()
    if text.isdecimal():
        raise Refusal(f"{text} of which coin? Type {text}gc, {text}s or {text}d.")
    if (money := money_in(text)) is None:
        raise Refusal(f"“{text[:30]}” is no sum of money. Type it as 2gc, 5/6, 3s or 12d.")
    return money


def shares(pennies: int, people: int) -> list[int]:
    """Equal, with the odd pennies to the first."""
    each, odd = divmod(pennies, people)
    return [each + (number < odd) for number in range(people)]
