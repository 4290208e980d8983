"""Describes each player's winnings and debts in words.

A player whom somebody else pays for is never shown a debt, and sees their net only in chips.
"""

from lcr.catalogue import Language
from lcr.money.amounts import Amount, by_name, resized, size_of
from lcr.money.ledger import Account, Ledger
from lcr.words.amounts import commas, in_words, signed


class Accounts:
    """Describes the players in one ledger. The totals are computed once, for all of them."""

    def __init__(self, ledger: Ledger, say: Language) -> None:
        self.dues = by_name(ledger.dues)
        self._ledger, self._say, self._holders = ledger, say, dict(ledger.purses)
        self._tab = by_name(ledger.by_purse(ledger.tab))
        self._paid = by_name(ledger.by_purse(ledger.paid))

    def net(self, account: Account) -> str:
        return signed(self._net(account), self._say)

    def standing(self, account: Account) -> str:
        """Describe a player's wins and net, as in "Mia has 1 win and is up $1.50"."""
        if not account.net:
            return self._say("money.even", player=account.name, count=account.wins)
        facts = {"player": account.name, "count": account.wins}
        return self._either(self._net(account), "money.up", "money.down", **facts)

    def balance(self, name: str) -> str:
        """Describe what a player still owes or is owed, as in "Ben owes $1.50"."""
        if holder := self._holders.get(name):
            return self._say("money.in_purse", player=name, holder=holder)
        dues = self.dues.get(name, [])
        sentences = [self._either(due, "money.is_owed", "money.owes", player=name) for due in dues]
        return " ".join(sentences) or self._say("money.square", player=name)

    def notes(self, name: str) -> list[str]:
        """List the reasons why a player's payments differ from their net for this evening.

        The possible reasons are a shared purse, an earlier evening's tab and payments already made.
        """
        if holder := self._holders.get(name):
            return [self._say("money.note_in_purse", holder=holder)]
        others = commas(each for each, holder in self._holders.items() if holder == name)
        tab, paid = self._tab.get(name, []), self._paid.get(name, [])
        return [
            *([self._say("money.note_pays_for", players=others)] if others else []),
            *(self._either(each, "money.note_was_owed", "money.note_owed") for each in tab),
            *(self._either(each, "money.note_paid", "money.note_received") for each in paid),
        ]

    def _net(self, account: Account) -> Amount:
        return account.net if account.name in self._holders else self._ledger.worth(account.net)

    def _either(self, amount: Amount, if_up: str, if_down: str, **facts: object) -> str:
        words = in_words(resized(amount, abs(size := size_of(amount))), self._say)
        return self._say(if_up if size > 0 else if_down, amount=words, **facts)
