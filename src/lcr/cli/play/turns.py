"""The terminal game's loop: get the next move, play it, show it."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from lcr import (
    BadName,
    Deal,
    End,
    Evening,
    GameError,
    IllegalMove,
    Numbering,
    Round,
    Take,
    Undo,
    Win,
    auto_move,
)
from lcr.catalogue import isolate
from lcr.cli.language import means, say
from lcr.cli.play.output import Output
from lcr.cli.prompts import ask, ask_yes, explain, read_yes, tell, yes_or_no
from lcr.game import names
from lcr.game.numbering import numbered_faces
from lcr.journal.errors import DiskFailed
from lcr.table.actions import Action, Finish
from lcr.table.changes import Change
from lcr.table.state import THE_TERMINAL, Table
from lcr.words.amounts import listed
from lcr.words.faces import read_faces
from lcr.words.narration import describe

if TYPE_CHECKING:
    from lcr.cli.play.live_odds import LiveOdds
    from lcr.cli.play.saving import SavedEvening


@dataclass
class Turns:
    """One evening at the terminal, from its first move to who pays whom."""

    table: Table
    output: Output
    luck: Random
    auto: bool
    """Whether the computer makes every choice, and never waits for Enter."""
    odds: "LiveOdds | None" = None
    saved: "SavedEvening | None" = None
    """Where each move is saved, or None if the evening is not being saved."""

    @property
    def evening(self) -> Evening:
        return self.table.evening

    @property
    def numbering(self) -> Numbering | None:
        """How the real dice are numbered, or None if the computer throws the dice."""
        return self.table.options.numbering

    @property
    def is_told(self) -> bool:
        """Whether the players throw their own dice, and type in the rolls or only the winners."""
        return self.evening.terms.real_dice or self.evening.terms.score_only

    def play(self, deal: Action | None) -> None:
        """Play the evening to its end. `deal` is its first move, unless it needs none."""
        if self.evening.terms.stake or not self.auto:
            terms = describe(self.evening.terms, say)
            tell(say("play.terms" if self.auto else "play.terms_and_quit", terms=terms))
        if deal:
            self._make(deal)
        else:
            self.output.recap(self.evening)
            self._look_ahead()
        if self.numbering and not self.auto:
            faces = numbered_faces(self.numbering, wild=self.evening.terms.rules.wild)
            key = "  ".join(f"{number}={face}" for number, face in faces.items())
            tell(say("play.type_rolls", key=key))
        if self.evening.terms.score_only and not self.auto:
            seats = enumerate(self.evening.players, 1)
            key = "  ".join(f"{number}={isolate(name)}" for number, name in seats)
            tell(say("play.type_winners", key=key))
        while not self._take_turns():
            pass
        if not self.evening.over:
            self._make(End())
        self.output.show((self.evening.outcome,), self.evening)
        if self.saved:
            sys.stdout.flush()
            self.saved.save(Change.of(self.table, THE_TERMINAL, Finish()))

    def _take_turns(self) -> bool:
        """Play until the evening ends or Ctrl-C is pressed, and return whether to stop playing."""
        try:
            while True:
                try:
                    if (move := self._next_move()) is None:
                        return True
                    self._make(move)
                except DiskFailed:
                    raise
                except GameError as error:
                    explain(error)
        except EOFError:
            if self.saved and not sys.stdin.isatty():
                # The terminal window was closed. Nobody has quit, so the evening stays resumable.
                raise SystemExit(1) from None
            return True
        except KeyboardInterrupt:
            if self.evening.terms.stake and (self.is_told or not self.auto):
                with suppress(EOFError, KeyboardInterrupt):
                    return ask_yes(say(self._about_ending()), default=False)
            return True

    def _about_ending(self) -> str:
        if self.evening.terms.score_only:
            return "play.end_scored"
        return "play.end_decided" if self.evening.over else "play.end_unfinished"

    def _make(self, move: Action) -> None:
        change = Change.of(self.table, THE_TERMINAL, move)
        evening, events = change.table.evening, change.entry.events
        with _uninterrupted() if self.saved else nullcontext():
            if self.saved:
                self.saved.save(change)
            self.table = change.table
            # An evening's last event lists the payments. It is left for `play` to show, because
            # the roll that ended the evening may still be undone.
            self.output.show(events[:-1] if evening.over else events, evening)
        self._look_ahead()

    def _look_ahead(self) -> None:
        if round := self.evening.playing:
            if self.odds:
                self.odds.show_chances(round, self.output)
            self.output.foretell(round, self.evening)

    def _next_move(self) -> Action | None:
        """Ask for the next move, or choose it. None means that the evening is over and accepted."""
        evening, round = self.evening, self.evening.playing
        if round is None:
            return self._between_rounds()
        if self.numbering and not round.wilds:
            question = say("play.real_roll", player=round.player, count=round.dice)
            typed = self._ask(question, default=False)
            return _command(typed) or read_faces(typed, self.numbering, round.rules.wild, say)
        if self.auto:
            return auto_move(round, self.luck)
        if evening.seat_of(round.player).bot:
            self.output.pause(evening)
            return auto_move(round, self.luck)
        if round.wilds:
            return self._ask_target(round)
        typed = self._ask(say("play.press_enter", player=round.player))
        if not typed:
            return auto_move(round, self.luck)
        if command := _command(typed):
            return command
        raise IllegalMove("play.enter_or_quit")

    def _between_rounds(self) -> Action | None:
        terms = self.evening.terms
        if self.evening.over:
            if self.auto or not self.evening.undoable:
                return None
            question = "play.confirm_last_win" if terms.score_only else "play.confirm_last_roll"
            typed = self._ask(yes_or_no(say(question)))
            command = _command(typed)
            stands = command == End() if command else read_yes(typed)
            return None if stands else Undo()
        if terms.score_only:
            return self._ask_winner()
        if terms.first_to or terms.rounds:
            return Deal()
        if self.auto:  # this evening was resumed, and has no agreed length to stop at
            return End()
        typed = self._ask(yes_or_no(say("play.another_round")))
        return _command(typed) or (Deal() if read_yes(typed) else End())

    def _ask_target(self, round: Round) -> Action:
        question = say("play.take_or_hint" if self.odds else "play.take", player=round.player)
        typed = self._ask(f"{question} [{round.richest}]")
        if name := names.find(typed or round.richest, round.players):
            return Take(name)
        if len(typed) > 1 and (command := _command(typed)):  # a lone q may mean Quinn
            return command
        if self.odds and means(typed, "typed.hint"):
            tell(self.odds.hint(round))
            return self._ask_target(round)
        return Take(_meant(typed, round.players, round.targets, "play.no_such_target"))

    def _ask_winner(self) -> Action:
        players, number = self.evening.next_players, self.evening.ledger.played + 1
        typed = self._ask(say("label.who_won", number=number), default=False)
        if name := names.find(typed, players):
            return Win(name)
        if len(typed) > 1 and (command := _command(typed)):  # a lone q may mean Quinn
            return command
        return Win(_meant(typed, players, players, "play.no_such_winner"))

    def _ask(self, question: str, *, default: bool = True) -> str:
        # When rolls or winners are piped in, empty lines are skipped and answer nothing.
        enter_answers = default and (sys.stdin.isatty() or not self.is_told)
        while True:
            with self.output.waiting(self.evening, question):
                typed = ask(question)
            if typed or enter_answers:
                return typed


def _meant(typed: str, players: Sequence[str], choices: Sequence[str], if_nobody: str) -> str:
    """The one of `choices` who has this seat number, or whose name begins like this."""
    meant = [
        name
        for name in choices
        if typed == str(players.index(name) + 1) or names.key(name).startswith(names.key(typed))
    ]
    if not meant:
        raise BadName(if_nobody, typed=typed[:40])
    if len(meant) > 1:
        raise BadName("play.which_target", typed=typed[:40], names=listed(meant, say, "list.any"))
    return meant[0]


def _command(typed: str) -> Action | None:
    if means(typed, "typed.undo"):
        return Undo()
    return End() if means(typed, "typed.quit") else None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C until the block ends, so that a move is never saved without being shown."""
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)
