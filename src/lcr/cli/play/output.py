"""The terminal game's output for pipes, screen readers and programs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec

from lcr import Evening, EveningOver, Event, Round, RoundOver, narrate
from lcr.catalogue import isolate
from lcr.cli.language import say
from lcr.cli.prompts import tell
from lcr.game.awards import Judge
from lcr.game.events import Events
from lcr.words.accounts import Accounts
from lcr.words.amounts import beside_names, settling_up, worth
from lcr.words.drama import present, what_hangs

if TYPE_CHECKING:
    from lcr.odds import Odds


class Output:
    """The base class of the ways to show a game: in colour, in plain sentences or as JSON."""

    def __init__(self) -> None:
        self.judge = Judge()

    def show(self, events: Events, evening: Evening) -> None:
        """Show a move's events. `evening` is the state after the move."""
        raise NotImplementedError

    def show_odds(self, round: Round, odds: "Odds") -> None:
        """Show everyone's chances as the round stands."""
        raise NotImplementedError

    def foretell(self, round: Round, evening: Evening) -> None:
        """Say how the next roll could end the round, if it could."""

    def awards(self) -> list[str]:
        return [present(award, say) for award in self.judge.awards()]

    def recap(self, evening: Evening) -> None:
        """Summarise the standings and the current round of an evening that has been resumed."""
        for line in _standings(evening) if evening.ledger.played else ():
            tell(line)
        if round := evening.playing:
            stacks = beside_names(round.players, round.chips, say)
            number, pot = evening.ledger.played + 1, round.prize
            tell(say("play.resumed", number=number, stacks=stacks, pot=pot))

    def pause(self, evening: Evening) -> None:
        """Pause before a bot moves, so that people can follow the game. By default, do nothing."""

    @contextmanager
    def waiting(self, evening: Evening, question: str) -> Iterator[None]:
        """Show what the player needs to see while the block asks them `question`.

        By default, that is a numbered list of targets when a wild needs one.
        """
        if (round := evening.playing) and round.wilds:
            for seat in map(round.players.index, round.targets):
                name, chips = isolate(round.players[seat]), worth(round.chips[seat], None, say)
                tell(f"{seat + 1}: {name} ({chips})")
        yield


class Sentences(Output):
    def show(self, events: Events, evening: Evening) -> None:
        self.judge.hear(events)
        if events:
            print(narrate(events, say, evening.terms.stake))
        for event in events:
            if isinstance(event, RoundOver):
                print(*_standings(evening), sep="\n")
            elif isinstance(event, EveningOver):
                print(*self.awards(), *settling_up(event.payments, say), sep="\n")

    def foretell(self, round: Round, evening: Evening) -> None:
        if hangs := what_hangs(round, evening.terms.stake, say):
            print(hangs)

    def show_odds(self, round: Round, odds: "Odds") -> None:
        chances = beside_names(round.players, odds.shown(), say)
        nobody = say.figure(odds.nobody_shown())
        key = "play.chances_or_nobody" if nobody else "play.chances"
        print(say(key, chances=chances, nobody=nobody))


def _standings(evening: Evening) -> list[str]:
    lines = map(Accounts(evening.ledger, say).standing, evening.standings)
    return [say("play.standings", count=evening.ledger.played), *lines]


class JsonLines(Output):
    def __init__(self) -> None:
        super().__init__()
        self._encoder = msgspec.json.Encoder()

    def show(self, events: Events, evening: Evening) -> None:
        sys.stdout.buffer.write(self._encoder.encode_lines([_line(e, evening) for e in events]))

    def show_odds(self, round: Round, odds: "Odds") -> None:
        line = {"event": "odds", **msgspec.to_builtins(odds)}
        sys.stdout.buffer.write(self._encoder.encode_lines([line]))


def _line(event: Event, evening: Evening) -> object:
    if not isinstance(event, EveningOver):
        return event
    accounts = [evening.ledger.account(name) for name in evening.players]
    return {
        "event": "evening",
        "champion": event.champion,
        "wins": {account.name: account.wins for account in accounts},
        "net": {account.name: account.net for account in accounts},
        "payments": [
            {"from": payment.payer, "to": payment.payee, "chips": payment.chips}
            | ({"amount": payment.money.decimal} if payment.money else {})
            for payment in event.payments
        ],
    }
