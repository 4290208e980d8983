"""What screens are told: the state, the sentences, and what may be done next."""

from collections import defaultdict

from msgspec import Struct

import lcr
from lcr.dice import numbered_faces
from lcr.events import Events
from lcr.narration import balance, count, describe, settling_up, signed, whose_turn, worth
from lcr.rules import MIN_PLAYERS
from lcr.web.referee import Presence, may_take_over
from lcr.web.table import PACE_SECONDS, Options, Table


class Reply(Struct, tag=str.lower):
    """Anything that is sent to a page."""


class Seat(Struct):
    name: str
    look: int
    bot: bool
    auto: bool
    gone: bool
    wins: int
    net: str
    due: int
    balance: str
    payments: list[int]
    """Which of the table's payments concern this player."""
    at_stake: str
    """For someone who has gone: their antes in a pot that is still to be won."""


class Overview(Struct):
    """All that routine moves leave alone."""

    seats: list[Seat]
    ring: tuple[str, ...]
    """Who is in this round or, between rounds, in the next."""
    standings: list[str]
    host: str | None
    terms: lcr.Terms
    stake: str
    ante: str
    summary: str
    options: Options
    beat: float
    """Seconds between automatic moves, which animations must fit into."""
    keys: list[tuple[str, str]]
    """With real dice, what each button shows and the face it stands for."""
    begun: bool
    played: int
    carried: int
    winner: str | None
    result: str
    last_roll: str
    verdict: str
    starter: str | None
    cannot_deal: str | None
    over: bool
    champion: str | None
    payments: list[str]
    settled: bool
    books: int
    dealt: int


class Turn(Struct):
    chips: tuple[int, ...]
    pot: int
    player: str
    next: str | None
    dice: int
    targets: tuple[str, ...]
    """Whom a waiting wild can take from. Empty when it is time to roll."""
    prompt: str
    wait: float | None


class Update(Reply, omit_defaults=True):
    step: int
    faces: str
    events: Events
    said: str
    turn: Turn | None
    undo: str | None = None
    """Whose roll an undo would take back."""
    table: Overview | None = None


class Device(Struct):
    id: str
    number: int
    seats: list[str]


class You(Reply):
    """What only this device is told."""

    seats: list[str]
    left: list[str]
    """Those who played on this device and have gone."""
    number: int | None
    """Shown on the device, so that the host can tell it from others."""
    host: bool
    owner: bool
    barred: bool
    host_is_here: bool
    may_take_over: bool
    devices: list[Device]
    """For the host: everyone who is connected."""


class Welcome(Reply):
    invite: str | None


class Quote(Reply):
    name: str
    payments: list[str]
    books: int


class Refusal(Reply):
    message: str
    stale: bool


class Goodbye(Reply):
    message: str
    retry: bool


class Pong(Reply):
    pass


def update(table: Table, events: Events, wait: float | None, *, whole: bool) -> Update:
    round, undoable = table.evening.playing, table.evening.undoable
    return Update(
        table.step,
        table.roll.faces if table.roll else "",
        events,
        lcr.narrate(events),
        _turn(round, wait) if round else None,
        undoable[-1].round.player if undoable else None,
        _overview(table) if whole else None,
    )


def you(table: Table, presence: Presence) -> dict[str | None, You]:
    """A view for each connected device, and under None the one for watchers."""
    seats: defaultdict[str | None, list[str]] = defaultdict(list)
    left: defaultdict[str | None, list[str]] = defaultdict(list)
    for seat in table.evening.seats:
        if device := table.places[seat.name].device:
            (left if seat.gone else seats)[device].append(seat.name)
    devices = [Device(each, _number(each), seats[each]) for each in presence.devices]
    return {
        device: You(
            seats=seats[device],
            left=left[device],
            number=_number(device) if device else None,
            host=device == table.host,
            owner=device == table.owner,
            barred=device in table.barred,
            host_is_here=table.host in presence.devices,
            may_take_over=may_take_over(table, device, presence),
            devices=devices if device == table.host else [],
        )
        for device in (None, *presence.devices)
    }


def _number(device: str) -> int:
    return 1000 + int(device, 16) % 9000


def quote(table: Table, typed: str) -> Quote:
    evening, name = table.evening, table.evening.seat_of(typed).name
    ledger, stake = evening.ledger, evening.terms.stake
    payments = ledger.payments_for(name)
    lines = settling_up(payments, stake) if payments else [balance(ledger.account(name), stake)]
    if at_stake := evening.at_stake(name):
        open_pot = worth(at_stake, stake)
        lines.append(f"{name} also has {open_pot} in a pot, to settle once somebody wins it.")
    return Quote(name, lines, table.books)


def _turn(round: lcr.Round, wait: float | None) -> Turn:
    targets = round.targets
    return Turn(
        round.chips,
        round.pot,
        round.player,
        targets[0] if targets else None,
        round.dice,
        targets if round.wilds else (),
        whose_turn(round),
        wait,
    )


def _overview(table: Table) -> Overview:
    evening, terms, ledger = table.evening, table.evening.terms, table.evening.ledger
    standings, payments = {each.name: each for each in evening.standings}, ledger.payments
    seats = [
        _seat(table, seat, standings.get(seat.name) or lcr.Account(seat.name), payments)
        for seat in evening.seats
    ]
    finished = evening.round if evening.round and evening.round.over else None
    return Overview(
        seats=seats,
        ring=evening.playing.players if evening.playing else evening.next_players,
        standings=list(standings),
        host=next(iter(table.seats_of(table.host)), None),
        terms=terms,
        stake=terms.stake.show() if terms.stake else "",
        ante=f"Everyone puts in {worth(terms.rules.chips, terms.stake)} a round.",
        summary=describe(terms),
        options=table.options,
        beat=PACE_SECONDS[table.options.pace],
        keys=_keys(table) if terms.real_dice else [],
        begun=evening.begun or evening.playing is not None,
        played=ledger.played,
        carried=ledger.carried,
        winner=finished.winner if finished else None,
        result=_result(finished, evening.over) if finished else "",
        last_roll=_last_roll(table, finished) if finished else "",
        verdict=lcr.narrate([lcr.EveningOver(evening.champion, (), None)] * evening.over),
        starter=evening.next_starter,
        cannot_deal=None if evening.playing else _why_not_deal(evening),
        over=evening.over,
        champion=evening.champion if evening.over else None,
        payments=settling_up(payments, terms.stake),
        settled=table.settled,
        books=table.books,
        dealt=table.dealt,
    )


def _seat(
    table: Table, seat: lcr.Seat, account: lcr.Account, payments: tuple[lcr.Payment, ...]
) -> Seat:
    place, stake = table.places[seat.name], table.evening.terms.stake
    at_stake = table.evening.at_stake(seat.name) if seat.gone else 0
    return Seat(
        name=seat.name,
        look=place.look,
        bot=seat.bot,
        auto=place.auto,
        gone=seat.gone,
        wins=account.wins,
        net=signed(account.net, stake),
        due=account.due,
        balance=balance(account, stake),
        payments=[n for n, each in enumerate(payments) if seat.name in (each.payer, each.payee)],
        at_stake=worth(at_stake, stake) if at_stake else "",
    )


def _result(finished: lcr.Round, evening_is_over: bool) -> str:
    if evening_is_over and not finished.winner:
        return "Nobody wins the last round, so its pot goes back."
    return lcr.narrate([finished.result])


def _last_roll(table: Table, finished: lcr.Round) -> str:
    told, stake = lcr.narrate(filter(None, [table.roll])), table.evening.terms.stake
    if stake and finished.winner:
        told += f" The pot is worth {stake.show(finished.pot + finished.carried)}."
    return told


def _keys(table: Table) -> list[tuple[str, str]]:
    rules, numbering = table.evening.terms.rules, table.options.numbering
    if numbering is None:
        return [(face, face) for face in dict.fromkeys(rules.die)]
    return list(zip("123456", numbered_faces(numbering, wild=rules.wild), strict=True))


def _why_not_deal(evening: lcr.Evening) -> str | None:
    if (missing := MIN_PLAYERS - len(evening.players)) > 0:
        return f"Waiting for {count(missing, 'more player')}."
    try:
        evening.play(lcr.Deal(next(iter(evening.next_players), None)))
    except lcr.GameError as error:
        return str(error)
    return None
