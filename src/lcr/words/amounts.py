"""Chips, money and time in words, and who pays whom."""

from collections.abc import Iterable, Sequence

from lcr.catalogue import Language, isolate
from lcr.money.amounts import Amount, Money, Stake, size_of
from lcr.money.payments import Payment

# For each unit of time: its length in seconds, and the catalogue's keys for "about", "from … to"
# and "up to".
_SECONDS = (1, "time.about_seconds", "time.range_seconds", "time.up_to_seconds")
_MINUTES = (60, "time.about_minutes", "time.range_minutes", "time.up_to_minutes")
_HOURS = (3600, "time.about_hours", "time.range_hours", "time.up_to_hours")


def has_decimal_comma(say: Language) -> bool:
    return say("number.decimal") == ","


def in_words(amount: Amount, say: Language) -> str:
    return amount.show() if isinstance(amount, Money) else say("count.chips", count=amount)


def worth(chips: int, stake: Stake | None, say: Language) -> str:
    """Describe a number of chips as money if there is a stake, and otherwise as chips."""
    return in_words(stake.worth(chips) if stake else chips, say)


def signed(amount: Amount, say: Language) -> str:
    """Format a gain or a loss with its sign, as in "+$1.50" or "-3 chips"."""
    return "+" * (size_of(amount) > 0) + in_words(amount, say)


def payment_in_words(key: str, payment: Payment, say: Language) -> str:
    amount = in_words(payment.amount, say)
    return say(key, payer=payment.payer, payee=payment.payee, amount=amount)


def settling_up(payments: Iterable[Payment], say: Language) -> list[str]:
    """Return a sentence for each payment, such as "Ben pays Grandma $1.50".

    If there are no payments, return one sentence which says that everyone is square.
    """
    sentences = [payment_in_words("money.pays", payment, say) for payment in payments]
    return sentences or [say("money.all_square")]


def duration(seconds: tuple[float, float], say: Language) -> str:
    """Describe a range of seconds in a suitable unit, as in "3 to 7 minutes"."""
    short, long = seconds
    size, about, between, up_to = _HOURS if short >= 5400 else _MINUTES if long >= 90 else _SECONDS
    low, high = round(short / size), max(1, round(long / size))
    return say(about if low == high else between if low else up_to, low=low, count=high)


def listed(items: Sequence[str], say: Language, key: str = "list.all") -> str:
    """Join the items into a list, as in "Ana, Ben and Mia". `key` picks the joining word."""
    return say(key, others=commas(items[:-1]), last=items[-1]) if items[1:] else items[0]


def commas(items: Iterable[str]) -> str:
    return ", ".join(map(isolate, items))


def beside_names(names: Iterable[str], figures: Iterable[object], say: Language) -> str:
    """List each name with its number, as in "Ana 3, Ben 0"."""
    pairs = zip(names, figures, strict=True)
    return ", ".join(f"{isolate(name)} {say.figure(str(figure))}" for name, figure in pairs)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
