"""What screens are told: the state, the sentences, and what may be done next."""

from msgspec import Struct

import lcr
from lcr.dice import numbered_faces
from lcr.events import Events
from lcr.narration import describe, settling_up, signed, whose_turn, worth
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
    number: int | None
    """Shown on the device, so that the host can tell it from others."""
    host: bool
    owner: bool
    barred: bool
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
        table.faces,
        events,
        lcr.narrate(events),
        _turn(round, wait) if round else None,
        undoable[-1].round.player if undoable else None,
        _overview(table) if whole else None,
    )


def you(table: Table, presence: Presence) -> dict[str | None, You]:
    """A view for each connected device, and under None the one for watchers."""
    seats: dict[str | None, list[str]] = {device: [] for device in presence.devices}
    for name in table.evening.players:
        if (device := table.places[name].device) and device in seats:
            seats[device].append(name)
    devices = [Device(each, int(each, 16) % 9000 + 1000, seats[each]) for each in presence.devices]
    views: dict[str | None, You] = {None: You([], None, False, False, False, False, [])}
    for each in devices:
        host = each.id == table.host
        views[each.id] = You(
            each.seats,
            each.number,
            host,
            each.id == table.owner,
            each.id in table.barred,
            may_take_over(table, each.id, presence),
            devices if host else [],
        )
    return views


def quote(table: Table, typed: str) -> Quote:
    evening, name = table.evening, table.evening.seat_of(typed).name
    payments = evening.ledger.payments_for(name)
    lines = settling_up(payments, evening.terms.stake) if payments else [f"{name} is square."]
    if at_stake := evening.at_stake(name):
        open_pot = worth(at_stake, evening.terms.stake)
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
    standings = {account.name: account for account in evening.standings}
    seats = []
    for seat in evening.seats:
        place, account = table.places[seat.name], standings.get(seat.name) or lcr.Account(seat.name)
        net = signed(account.net, terms.stake)
        at_stake = evening.at_stake(seat.name) if seat.gone else 0
        standing = account.wins, net, account.due, worth(at_stake, terms.stake) if at_stake else ""
        seats.append(Seat(seat.name, place.look, seat.bot, place.auto, seat.gone, *standing))
    finished = evening.round if evening.round and evening.round.over else None
    result: list[lcr.Event] = [finished.result] if finished else []
    if evening.over:
        result.append(lcr.EveningOver(evening.champion, (), None))
    return Overview(
        seats=seats,
        ring=evening.playing.players if evening.playing else evening.next_players,
        standings=list(standings),
        host=next(iter(table.seats_of(table.host)), None),
        terms=terms,
        stake=terms.stake.show() if terms.stake else "",
        summary=describe(terms),
        options=table.options,
        beat=PACE_SECONDS[table.options.pace],
        keys=_keys(table) if terms.real_dice else [],
        begun=evening.begun or evening.playing is not None,
        played=ledger.played,
        carried=ledger.carried,
        winner=finished.winner if finished else None,
        result=lcr.narrate(result),
        starter=evening.next_starter,
        cannot_deal=None if evening.playing else _why_not_deal(evening),
        over=evening.over,
        champion=evening.champion if evening.over else None,
        payments=settling_up(ledger.payments, terms.stake),
        settled=table.settled,
        books=table.books,
        dealt=table.dealt,
    )


def _keys(table: Table) -> list[tuple[str, str]]:
    rules, numbering = table.evening.terms.rules, table.options.numbering
    if numbering is None:
        return [(face, face) for face in dict.fromkeys(rules.die)]
    return list(zip("123456", numbered_faces(numbering, wild=rules.wild), strict=True))


def _why_not_deal(evening: lcr.Evening) -> str | None:
    try:
        evening.play(lcr.Deal(next(iter(evening.next_players), None)))
    except lcr.GameError as error:
        return str(error)
    return None
