"""Chips, money and time in words, and who pays whom."""

from collections.abc import Iterable, Sequence

from lcr.catalogue import Language
from lcr.events import Payment
from lcr.ledger import Account
from lcr.money import Stake

# For each unit, its seconds and the keys for "about", "from … to" and "up to".
_SECONDS = (1, "time.about_seconds", "time.range_seconds", "time.up_to_seconds")
_MINUTES = (60, "time.about_minutes", "time.range_minutes", "time.up_to_minutes")
_HOURS = (3600, "time.about_hours", "time.range_hours", "time.up_to_hours")


def worth(chips: int, stake: Stake | None, say: Language) -> str:
    """Some chips as money or, without a stake, as chips."""
    return stake.show(chips) if stake else say("count.chips", count=chips)


def signed(chips: int, stake: Stake | None, say: Language) -> str:
    """A net, such as "+$1.50" or "-3 chips"."""
    return ("+" if chips > 0 else "") + worth(chips, stake, say)


def balance(account: Account, stake: Stake | None, say: Language) -> str:
    """Such as "Ben owes $1.50."."""
    if not account.due:
        return say("money.square", player=account.name)
    amount = worth(abs(account.due), stake, say)
    if account.due > 0:
        return say("money.is_owed", player=account.name, amount=amount)
    return say("money.owes", player=account.name, amount=amount)


def standing(account: Account, stake: Stake | None, say: Language) -> str:
    """Such as "Mia has 1 win and is up $1.50."."""
    if not account.net:
        return say("money.even", player=account.name, count=account.wins)
    amount = worth(abs(account.net), stake, say)
    if account.net > 0:
        return say("money.up", player=account.name, count=account.wins, amount=amount)
    return say("money.down", player=account.name, count=account.wins, amount=amount)


def settling_up(payments: Iterable[Payment], stake: Stake | None, say: Language) -> list[str]:
    """A sentence for each payment, such as "Ben pays Grandma $1.50."."""
    sentences = [
        say("money.pays", payer=each.payer, payee=each.payee, amount=worth(each.chips, stake, say))
        for each in payments
    ]
    return sentences or [say("money.all_square")]


def duration(seconds: tuple[float, float], say: Language) -> str:
    """A range of seconds in a unit that suits it, such as "3 to 7 minutes"."""
    short, long = seconds
    size, about, between, up_to = _HOURS if short >= 5400 else _MINUTES if long >= 90 else _SECONDS
    low, high = round(short / size), max(1, round(long / size))
    return say(about if low == high else between if low else up_to, low=low, count=high)


def listed(items: Sequence[str], say: Language) -> str:
    """Two or more, such as "Ana, Ben and Mia"."""
    return say("list.all", others=", ".join(items[:-1]), last=items[-1])
