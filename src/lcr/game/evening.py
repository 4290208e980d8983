"""An evening: who sits where, one round after another, and the ledger."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lcr.errors import BadName, BadRules, BadStake, IllegalMove, check_type
from lcr.game import names
from lcr.game.bookkeeping import book, check_one_person
from lcr.game.events import (
    CashReturned,
    Dealt,
    EveningOver,
    Events,
    Joined,
    Left,
    Merged,
    PotReturned,
    PurseStopped,
    Renamed,
    TabCarried,
    Voided,
)
from lcr.game.moves import (
    Agree,
    Deal,
    DuringTheEvening,
    End,
    Forgive,
    Join,
    Leave,
    Merge,
    Move,
    Pay,
    Rematch,
    Rename,
    Reseat,
    Reverse,
    Roll,
    Settle,
    SharePurse,
    StopPaying,
    Take,
    Undo,
    Void,
    Win,
)
from lcr.game.renaming import renamed
from lcr.game.round import Round
from lcr.game.rules import MAX_PLAYERS, MIN_PLAYERS
from lcr.game.seat import Seat
from lcr.game.terms import Terms
from lcr.game.undo import MAX_UNDO, MAX_UNDO_WINS, Moment, Scores
from lcr.money.amounts import Balance
from lcr.money.ledger import Account, Ledger


class Evening(Struct, frozen=True):
    """The immutable state of an evening, which is a series of rounds. Start with `Evening.of`."""

    terms: Terms = Terms()
    seats: tuple[Seat, ...] = ()
    round: Round | None = None
    """The round being played, or the one just finished."""
    ledger: Ledger = Ledger()
    starter: str | None = None
    """Who started the latest round."""
    begun: bool = False
    """Whether the evening's first roll or `Win` has been made, which fixes the stake."""
    over: bool = False
    undoable: tuple[Moment, ...] = ()
    """A snapshot for each roll of real dice, or `Win`, that can be undone, oldest first."""

    @classmethod
    def of(cls, players: Iterable[str], terms: Terms | None = None) -> "Evening":
        """Return an evening with these players seated clockwise, ready for the first `Deal`."""
        check_type(BadRules, "terms", terms, Terms | None)
        return cls().replay([Agree(terms or Terms()), *map(Join, names.several(players))])

    @property
    def players(self) -> tuple[str, ...]:
        """The names of the seated players who have not left, in clockwise order."""
        return tuple(seat.name for seat in self.seats if not seat.gone)

    @property
    def has_bots(self) -> bool:
        return any(seat.bot and not seat.gone for seat in self.seats)

    @property
    def playing(self) -> Round | None:
        """The round in progress, or None between rounds."""
        return None if self.round is None or self.round.over else self.round

    @property
    def next_players(self) -> tuple[str, ...]:
        """The players of the next round.

        While a pot is carried over, these are the players who paid into it, and newcomers wait.
        """
        return self._carried_pot_players() or self.players

    @property
    def players_missing(self) -> int:
        """How many more players must sit down before a round can be dealt."""
        return max(0, MIN_PLAYERS - len(self.players))

    @property
    def next_starter(self) -> str | None:
        """Who starts the next round, or None before the first, whose `Deal` names a starter."""
        if self.starter is None:
            return None
        circle, seated = [seat.name for seat in self.seats], self.next_players
        # The start normally moves one seat to the left. After a voided round, when `self.round` is
        # None, the same player starts again.
        start = circle.index(self.starter) + (self.round is not None)
        return next((name for name in circle[start:] + circle[:start] if name in seated), None)

    @property
    def standings(self) -> tuple[Account, ...]:
        """The accounts of everyone who is seated, has played or has money to settle.

        The most wins come first, and ties are ordered by net chips. Once the evening is over, a
        seat alone does not count, so that people can come and go without changing the result.
        """
        owing = (due.name for due in self.ledger.dues)
        accounts = {name: Account(name) for name in self.players if not self.over}
        accounts |= {account.name: account for account in self.ledger.accounts}
        accounts |= {name: Account(name) for name in owing if name not in accounts}
        return tuple(sorted(accounts.values(), key=lambda account: (-account.wins, -account.net)))

    @property
    def champion(self) -> str | None:
        """The player with the most wins.

        This is None if nobody has won a round, if the lead is tied, or if the evening is played to
        `first_to` wins and nobody has that many yet.
        """
        most = max((account.wins for account in self.ledger.accounts), default=0)
        leaders = [account.name for account in self.ledger.accounts if account.wins == most]
        return leaders[0] if len(leaders) == 1 and most >= (self.terms.first_to or 1) else None

    @property
    def outcome(self) -> EveningOver:
        """The champion and who pays whom, if the evening ended now."""
        return EveningOver(self.champion, self.ledger.payments)

    def play(self, move: Move) -> tuple["Evening", Events]:
        """Return the next state and the move's events. An illegal move raises a `GameError`."""
        if self.over and isinstance(move, DuringTheEvening):
            raise IllegalMove("move.evening_over")
        match move:
            case Roll() | Take():
                return self._play_round(move)
            case Deal():
                return self._deal(move.first)
            case Win():
                return self._win(move.player)
            case Undo():
                return self._undo()
            case Void():
                return self._void()
            case Join():
                return self._join(names.tidy(move.name), move.bot)
            case Leave():
                return self._leave(self.seat_of(move.name))
            case Reseat():
                return self._reseat(move.order), ()
            case Agree():
                return self._agree(move.terms), ()
            case Settle() | Pay() | Forgive() | Reverse() | SharePurse() | StopPaying():
                ledger, event = book(self, move)
                # Undoing a roll could change the debts that these payments and purses were based
                # on, so no earlier roll can be undone from here on.
                return replace(self, ledger=ledger, undoable=()), (event,)
            case Rename():
                return self._rename(self.seat_of(move.name), names.tidy(move.new))
            case Merge():
                return self._merge(self.seat_of(move.name), self.seat_of(move.into))
            case Rematch():
                return self._rematch()
            case End():
                evening, events = self._void() if self.playing else (self, ())
                return evening.without_undo()._end(events)
        raise IllegalMove("library.not_a_move", value=f"{move!r:.60}")

    def replay(self, moves: Iterable[Move]) -> "Evening":
        """Return the evening after playing all these moves in order."""
        check_type(IllegalMove, "moves", moves, Iterable)
        evening = self
        for move in moves:
            evening, _ = evening.play(move)
        return evening

    def without_undo(self) -> Self:
        """Return the same evening, except that no roll made so far can be undone."""
        return replace(self, undoable=())

    def at_stake(self, name: str) -> int:
        """Return how many chips a player has anted in the current round and any carried pot.

        The player's net does not include these chips until somebody wins the pot.
        """
        check_type(BadName, "name", name, str)
        round = self.playing
        ante = round.rules.chips if round and name in round.players else 0
        return ante + self.ledger.account(name).carried

    def seat_of(self, typed: str) -> Seat:
        """Return the seat with this name, in any letter case. Raises `BadName` if there is none."""
        if seat := self._find(typed):
            return seat
        raise BadName("name.unknown", name=typed)

    def _play_round(self, move: Roll | Take) -> tuple["Evening", Events]:
        if (before := self.playing) is None:
            raise IllegalMove("move.score_only" if self.terms.score_only else "move.deal_first")
        round, events = before.play(move)
        undoable, ledger = self.undoable, self.ledger
        if self.terms.real_dice and isinstance(move, Roll):
            undoable = (*undoable[1 - MAX_UNDO :], Moment(before, self.starter))
        if round.over and undoable:
            undoable = (*undoable[:-1], replace(undoable[-1], scores=Scores.of(ledger)))
        evening = replace(self, round=round, begun=True, undoable=undoable)
        return evening._count(round, events) if round.over else (evening, events)

    def _win(self, player: str) -> tuple[Self, Events]:
        if not self.terms.score_only:
            raise IllegalMove("move.dice_decide")
        ledger, round, events = self._ante(None)
        round = round.won_by(player)
        then = Moment(self.round, self.starter, Scores.of(self.ledger), round.winner)
        undoable = (*self.undoable[1 - MAX_UNDO_WINS :], then)
        evening = replace(self, round=round, ledger=ledger, begun=True, undoable=undoable)
        assert round.result
        return evening._count(round, (*events, round.result))

    def _count(self, finished: Round, events: Events) -> tuple[Self, Events]:
        ledger = self.ledger.after_round(finished.rules.chips, finished.takings, finished.winner)
        evening = replace(self, ledger=ledger)
        return evening._end(events) if evening._is_decided() else (evening, events)

    def _deal(self, first: str | None) -> tuple[Self, Events]:
        if self.playing:
            raise IllegalMove("move.finish_first")
        if self.terms.score_only:
            raise IllegalMove("move.score_only")
        if first is None:
            first = self.next_starter
        ledger, round, events = self._ante(first)
        if first is None:
            raise IllegalMove("move.no_starter")
        return replace(self, round=round, ledger=ledger, starter=round.player), events

    def _ante(self, first: str | None) -> tuple[Ledger, Round, Events]:
        """Return the next round. A carried pot goes back if too few of its players remain."""
        ledger, players = self.ledger, self.next_players
        events: Events = ()
        if not self._carried_pot_players():
            ledger, events = self._return_carried_pot()
        round = Round.deal_to_seated(players, self.terms.rules, first, ledger.carried)
        dealt = Dealt(ledger.played + 1, players, first and round.player, round.carried)
        return ledger, round, (*events, dealt)

    def _undo(self) -> tuple[Self, Events]:
        if self.terms.score_only and not self.undoable:
            raise IllegalMove("move.no_win_to_undo")
        if not self.undoable:
            real_dice = self.terms.real_dice
            raise IllegalMove("move.nothing_to_undo" if real_dice else "move.undo_thrown_dice")
        then = self.undoable[-1]
        ledger = then.restore(self.ledger)
        evening = replace(self, round=then.round, ledger=ledger, starter=then.starter)
        # Taking back the only win frees the stake, for a table that had forgotten to set one.
        evening = replace(evening, begun=then.winner is None or ledger.played > 0)
        return replace(evening, over=False, undoable=self.undoable[:-1]), (then.undone,)

    def _void(self) -> tuple[Self, Events]:
        if not (round := self.playing):
            raise IllegalMove("move.no_round")
        evening = replace(self, round=None, ledger=self.ledger.after_void(), undoable=())
        antes = dict.fromkeys(round.players, round.rules.chips)
        return evening, (Voided(self.ledger.played + 1), *self._cash_back(antes, carried=False))

    def _return_carried_pot(self) -> tuple[Ledger, Events]:
        ledger = self.ledger
        if not (antes := {each.name: each.carried for each in ledger.accounts if each.carried}):
            return ledger, ()
        events = PotReturned(ledger.carried), *self._cash_back(antes, carried=True)
        return ledger.without_carried(), events

    def _cash_back(self, antes: dict[str, int], carried: bool) -> Events:
        if not (self.terms.cash and (stake := self.terms.stake)):
            return ()
        shares = tuple(Balance(name, stake.worth(chips)) for name, chips in antes.items())
        return (CashReturned(shares, carried),)

    def _join(self, name: str, bot: bool) -> tuple[Self, Events]:
        check_type(IllegalMove, "bot", bot, bool)
        old = self._find(name)
        if old and not old.gone:
            raise BadName("name.taken", name=old.name)
        if len(self.players) >= MAX_PLAYERS:
            raise BadRules("rules.table_full", most=MAX_PLAYERS)
        if bot and not self.terms.allows_bots:
            raise BadStake("stake.with_bots")
        new = Seat(old.name if old else name, bot)
        seats = self._swap(old, new) if old else (*self.seats, new)
        return replace(self, seats=seats), (Joined(new.name),)

    def _leave(self, seat: Seat) -> tuple[Self, Events]:
        if seat.gone:
            raise IllegalMove("move.left_already", player=seat.name)
        known = {self.starter, *self.ledger.names}
        if seat.name in known or (self.round and seat.name in self.round.players):
            seats = self._swap(seat, replace(seat, gone=True))
        else:  # no round or ledger entry names this player, so the seat is not kept
            seats = tuple(other for other in self.seats if other != seat)
        return replace(self, seats=seats), (Left(seat.name),)

    def _reseat(self, order: tuple[str, ...]) -> Self:
        seated = [self.seat_of(name) for name in names.several(order)]
        if sorted(seat.name for seat in seated) != sorted(self.players):
            raise IllegalMove("move.bad_order")
        places = iter(seated)
        return replace(self, seats=tuple(old if old.gone else next(places) for old in self.seats))

    def _agree(self, terms: Terms) -> Self:
        check_type(BadRules, "terms", terms, Terms)
        if terms == self.terms:
            return self
        if self.playing:
            raise IllegalMove("move.terms_mid_round")
        if self.begun and terms.stake != self.terms.stake:
            raise BadStake("stake.fixed")
        if self.begun and terms.cash != self.terms.cash:
            raise BadStake("stake.cash_fixed")
        if not terms.allows_bots and self.has_bots:
            raise BadStake("stake.with_bots")
        ledger = replace(self.ledger, stake=terms.stake, cash=terms.cash)
        evening = replace(self, terms=terms, ledger=ledger, undoable=())
        if evening._is_decided():
            raise BadRules("rules.length_passed")
        return evening

    def _rename(self, seat: Seat, new: str) -> tuple[Self, Events]:
        if (other := self._find(new)) and (other != seat or new == seat.name):
            raise BadName("name.taken", name=other.name)
        return renamed(self, {seat.name: new}), (Renamed(new, seat.name),)

    def _merge(self, seat: Seat, into: Seat) -> tuple[Self, Events]:
        check_one_person(self, seat, into)
        spare = into if into.gone and not seat.gone else seat
        evening = replace(self, seats=tuple(s for s in self.seats if s != spare), undoable=())
        evening = renamed(evening, {seat.name: into.name})
        evening = replace(evening, ledger=evening.ledger.after_merge(into.name))
        events = (Merged(into.name, seat.name),)
        has_won = evening._is_decided() and not (self.over or self.playing)
        return evening._end(events) if has_won else (evening, events)

    def _rematch(self) -> tuple["Evening", Events]:
        if not self.over:
            raise IllegalMove("move.rematch_too_soon")
        ledger = self.ledger.next_evening(self.players)
        staying = {*self.players, *ledger.names}
        seats = tuple(seat for seat in self.seats if seat.name in staying)
        ended = (pair for pair in self.ledger.holders.items() if pair[0] not in ledger.holders)
        events: Events = tuple(PurseStopped(*pair) for pair in ended)
        events += (TabCarried(ledger.payments),) if ledger.tab else ()
        return Evening(self.terms, seats, ledger=ledger), events

    def _end(self, events: Events) -> tuple[Self, Events]:
        ledger, returned = self._return_carried_pot()
        evening = replace(self, over=True, ledger=ledger)
        return evening, (*events, *returned, evening.outcome)

    def _is_decided(self) -> bool:
        if self.terms.first_to:
            return any(account.wins >= self.terms.first_to for account in self.ledger.accounts)
        return self.terms.rounds is not None and self.ledger.played >= self.terms.rounds

    def _carried_pot_players(self) -> tuple[str, ...]:
        """Return the seated players who anted in every round that built up the carried pot.

        The result is empty if no pot is carried, or if too few of them remain to play a round.
        """
        antes = {account.name: account.carried for account in self.ledger.accounts}
        most = max(antes.values(), default=0)
        carriers = tuple(name for name in self.players if most and antes.get(name) == most)
        return carriers if len(carriers) >= MIN_PLAYERS else ()

    def _find(self, typed: str) -> Seat | None:
        name = names.find(typed, (seat.name for seat in self.seats))
        return next((seat for seat in self.seats if seat.name == name), None)

    def _swap(self, old: Seat, new: Seat) -> tuple[Seat, ...]:
        return tuple(new if seat == old else seat for seat in self.seats)
