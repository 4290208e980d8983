"""The terminal game's loop: get the next move, play it, show it."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from lcr import (
    BadName,
    Deal,
    End,
    Evening,
    EveningOver,
    GameError,
    IllegalMove,
    Move,
    Numbering,
    Round,
    Take,
    Undo,
    auto_move,
    names,
    read_dice,
)
from lcr.cli.language import say
from lcr.cli.play.output import Output
from lcr.cli.play.prompts import ask, ask_yes, read_yes, tell, yes_or_no
from lcr.dice import numbered_faces
from lcr.words.narration import describe

if TYPE_CHECKING:
    from lcr.cli.play.live_odds import LiveOdds


@dataclass
class Turns:
    evening: Evening
    output: Output
    luck: Random
    numbering: Numbering | None
    """How real dice are numbered, or None when the computer throws."""
    auto: bool
    odds: "LiveOdds | None" = None
    ending: EveningOver | None = None
    """Held back until the roll that decided the evening can no longer be undone."""

    def play(self, first: str | None) -> None:
        """Play to the last payment. Only a refused first deal raises."""
        deal = auto_move(self.evening, self.luck) if first is None else Deal(first)
        self.evening.play(deal)  # so that a refusal is the only message
        if self.evening.terms.stake or not self.auto:
            terms = describe(self.evening.terms, say)
            tell(say("play.terms" if self.auto else "play.terms_and_quit", terms=terms))
        self._make(deal)
        if self.numbering and not self.auto:
            faces = numbered_faces(self.numbering, wild=self.evening.terms.rules.wild)
            key = "  ".join(f"{number}={face}" for number, face in enumerate(faces, 1))
            tell(say("play.type_rolls", key=key))
        while not self._take_turns():
            pass
        if not self.evening.over:
            self._make(End())
        assert self.ending
        self.output.show((self.ending,), self.evening)

    def _take_turns(self) -> bool:
        """Play until the evening ends or Ctrl-C is pressed, and say whether to stop there."""
        try:
            while True:
                try:
                    if (move := self._next_move()) is None:
                        return True
                    self._make(move)
                except GameError as error:
                    tell(error.sentence(say))
        except EOFError:
            return True
        except KeyboardInterrupt:
            if self.evening.terms.stake and (self.numbering or not self.auto):
                question = "play.end_decided" if self.evening.over else "play.end_unfinished"
                with suppress(EOFError, KeyboardInterrupt):
                    return ask_yes(say(question), default=False)
            return True

    def _make(self, move: Move) -> None:
        self.evening, events = self.evening.play(move)
        if events and isinstance(last := events[-1], EveningOver):
            self.ending, events = last, events[:-1]
        self.output.show(events, self.evening)
        if self.odds and (round := self.evening.playing):
            self.odds.show_chances(round, self.output)

    def _next_move(self) -> Move | None:
        """What the table does next, or None to stop."""
        evening, round = self.evening, self.evening.playing
        if round is None:
            return self._between_rounds()
        if self.numbering and not round.wilds:
            question = say("play.real_roll", player=round.player, dice=round.dice)
            typed = self._ask(question, default=False)
            return _command(typed) or read_dice(typed, self.numbering, wild=round.rules.wild)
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

    def _between_rounds(self) -> Move | None:
        terms = self.evening.terms
        if self.evening.over:
            if self.auto or not self.numbering:
                return None
            typed = self._ask(yes_or_no(say("play.confirm_last_roll")))
            command = _command(typed)
            stands = command == End() if command else read_yes(typed)
            return None if stands else Undo()
        if self.auto or terms.first_to or terms.rounds:
            return Deal()
        typed = self._ask(yes_or_no(say("play.another_round")))
        return _command(typed) or (Deal() if read_yes(typed) else End())

    def _ask_target(self, round: Round) -> Move:
        question = say("play.take_or_hint" if self.odds else "play.take", player=round.player)
        typed = self._ask(f"{question} [{round.richest}]")
        if name := names.find(typed or round.richest, round.players):
            return Take(name)
        if len(typed) > 1 and (command := _command(typed)):  # q may be short for Quinn
            return command
        if self.odds and typed.casefold() == "hint":
            tell(self.odds.hint(round))
            return self._ask_target(round)
        meant = [
            name
            for name in round.targets
            if typed == str(round.players.index(name) + 1)
            or names.key(name).startswith(names.key(typed))
        ]
        if not meant:
            raise BadName("play.no_such_target", typed=typed[:40])
        if len(meant) > 1:
            either = say("list.any", others=", ".join(meant[:-1]), last=meant[-1])
            raise BadName("play.which_target", typed=typed[:40], names=either)
        return Take(meant[0])

    def _ask(self, question: str, *, default: bool = True) -> str:
        # In a file of real dice, an empty line is only spacing.
        enter_answers = default and (sys.stdin.isatty() or not self.numbering)
        while True:
            with self.output.waiting(self.evening, question):
                typed = ask(question)
            if typed or enter_answers:
                return typed


def _command(typed: str) -> Move | None:
    commands: dict[str, Move] = {"undo": Undo(), "quit": End(), "q": End(), "exit": End()}
    return commands.get(typed.casefold())
