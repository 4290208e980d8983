"""Describes each player's winnings and debts in words.

A player whom somebody else pays for is never shown a debt, and sees their net only in chips.
"""

from lcr.catalogue import Language
from lcr.money.amounts import Amount, by_name, resized, size_of, total
from lcr.money.ledger import Account, Ledger
from lcr.words.amounts import commas, in_words, signed


class Accounts:
    """Describes the players in one ledger. The totals are computed once, for all of them."""

    def __init__(self, ledger: Ledger, say: Language) -> None:
        self.dues = by_name(ledger.dues)
        self._ledger, self._say, self._holders = ledger, say, ledger.holders
        self._tab, self._paid = by_name(ledger.tab), by_name(ledger.paid)
        self._forgiven = by_name(ledger.forgiven)
        self._stopped = [
            (purse, amount)
            for purse in ledger.purses
            if purse.state != "paying"
            for amount in total(ledger.taken_by(purse, rounds=not ledger.cash))
        ]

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

        The possible reasons are a purse, the tab, payments already made and forgiven debts.
        """
        if holder := self._holders.get(name):
            return [self._say("money.note_in_purse", holder=holder)]
        others = commas(each for each, holder in self._holders.items() if holder == name)
        notes = [self._say("money.note_pays_for", players=others)] if others else []
        for purse, amount in self._stopped:
            if name == purse.holder:
                keys = "money.note_won_for", "money.note_lost_for"
                notes.append(self._either(amount, *keys, player=purse.player))
            elif name == purse.player:
                keys = "money.note_won_by", "money.note_lost_by"
                notes.append(self._either(amount, *keys, holder=purse.holder))
        for amounts, if_up, if_down in (
            (self._tab, "money.note_was_owed", "money.note_owed"),
            (self._paid, "money.note_paid", "money.note_received"),
            (self._forgiven, "money.note_let_off", "money.note_forgave"),
        ):
            notes += (self._either(each, if_up, if_down) for each in amounts.get(name, ()))
        return notes

    def _net(self, account: Account) -> Amount:
        return account.net if account.name in self._holders else self._ledger.worth(account.net)

    def _either(self, amount: Amount, if_up: str, if_down: str, **facts: object) -> str:
        words = in_words(resized(amount, abs(size := size_of(amount))), self._say)
        return self._say(if_up if size > 0 else if_down, amount=words, **facts)
