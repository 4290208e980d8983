"""The replies that show a table: its facts, their sentences, and what may be done next."""

from collections import defaultdict
from contextlib import suppress

import lcr
from lcr.catalogue import Language
from lcr.game.events import Events
from lcr.game.numbering import numbered_faces
from lcr.game.rules import left_of, right_of
from lcr.money import purses
from lcr.table import books, people, replies, requests
from lcr.table.errors import Question, Stale, TooMany
from lcr.table.replies import Pass
from lcr.table.rights import Presence, may_sit, may_take_over
from lcr.table.state import Table
from lcr.words.accounts import Accounts
from lcr.words.amounts import commas, payment_in_words, settling_up, worth
from lcr.words.drama import what_hangs
from lcr.words.faces import read_faces
from lcr.words.narration import describe, narrate, round_result, verdict, whose_turn

EARLIER_STAKES = 4
"""How many of a table's earlier stakes the host is offered."""


def update(
    table: Table, events: Events, wait: float | None, whole: bool, say: Language
) -> replies.Update:
    """The reply that follows a change. It has the overview only if `whole` is true."""
    round, undoable = table.evening.playing, table.evening.undoable
    return replies.Update(
        table.step,
        table.roll.faces if table.roll else table.thrown,
        events,
        _passes(events),
        narrate(events, say, table.evening.terms.stake),
        _turn(table, round, wait, say) if round else None,
        undoable[-1].undone.player if undoable else None,
        _overview(table, say) if whole else None,
    )


def you(table: Table, presence: Presence) -> dict[str | None, replies.You]:
    """The `You` reply for each connected device. The key None has the one for watchers."""
    seats, left, acts_for = (defaultdict[str | None, list[str]](list) for _ in range(3))
    for seat in table.evening.seats:
        if device := table.places[seat.name].device:
            (left if seat.gone else seats)[device].append(seat.name)
        for each in {table.host, None if seat.gone else device} - table.barred - {None}:
            acts_for[each].append(seat.name)
    devices = [
        replies.Device(seats[each], table.main_player_of(each))
        for each in (presence.devices if table.host in presence.devices else ())
    ]
    claims = presence.waiting
    claimed: dict[str | None, str] = {claim.device: claim.name for claim in claims}
    return {
        device: replies.You(
            seats=seats[device],
            left=left[device],
            acts_for=acts_for[device],
            claim=claimed.get(device),
            host=device == table.host,
            owner=device == table.owner,
            barred=device in table.barred,
            host_is_here=table.host in presence.devices,
            may_sit=device is not None and may_sit(table, device),
            may_take_over=may_take_over(table, device, presence),
            devices=devices if device == table.host else [],
            claims=claims if device == table.host else [],
        )
        for device in (None, *presence.devices)
    }


def quote(table: Table, typed: str, say: Language) -> replies.Quote:
    """The payments that would square one player now, as when they go home early."""
    evening, name = table.evening, table.evening.seat_of(typed).name
    ledger, stake = evening.ledger, evening.terms.stake
    owed = ledger.payments_for(name)
    lines = settling_up(owed, say) if owed else [Accounts(ledger, say).balance(name)]
    purse = (seat.name for seat in evening.seats if ledger.pot_payer(seat.name) == name)
    if at_stake := sum(map(evening.at_stake, purse)) * (not ledger.cash):
        lines.append(say("money.in_open_pot", player=name, amount=worth(at_stake, stake, say)))
    return replies.Quote(name, owed, lines, ledger.recorded, table.books)


def reading(table: Table, typed: str, say: Language) -> replies.Reading:
    """How a stake would be read. Unclear text gets no words, since it may be half typed."""
    try:
        return replies.Reading(typed, _reading(table, books.read_stake(table, typed, say), say))
    except lcr.BadStake:
        return replies.Reading(typed, "")


def refusal(error: lcr.GameError, say: Language, *, late: bool = False) -> replies.Refusal:
    reply = replies.Refusal(error.reason, error.sentence(say), isinstance(error, Stale), late)
    if isinstance(error, Question):
        reply.question = say(error.question, **error.facts)
        reply.answers = [
            replies.Answer(say(each.label, **each.facts), requests.as_message(each.request))
            for each in error.answers
        ]
    return reply


def goodbye(error: lcr.GameError, say: Language) -> replies.Goodbye:
    return replies.Goodbye(error.reason, error.sentence(say), retry=isinstance(error, TooMany))


def _reading(table: Table, stake: lcr.Stake | None, say: Language) -> str:
    if stake is None:
        return say("stake.read_as_none")
    sentences = [say("money.ante", amount=stake.show(table.evening.terms.rules.chips))]
    earlier = table.all_time.stakes
    if earlier and all(each.unit != stake.unit for each in earlier):
        others = commas(each.show() for each in earlier[:EARLIER_STAKES])
        sentences.append(say("stake.new_unit", stakes=others))
    return " ".join(sentences)


def _passes(events: Events) -> list[Pass]:
    passes = []
    for event in events:
        if isinstance(event, lcr.Rolled):
            takers = {"L": event.left, "C": None, "R": event.right}
            passes += [Pass(f, event.player, takers[f], 1) for f in event.faces if f in takers]
        elif isinstance(event, lcr.Took):
            passes.append(Pass("W", event.target, event.player, 1))
        elif isinstance(event, lcr.TookPot):
            passes.append(Pass("W", None, event.player, event.taken))
    return passes


def _turn(table: Table, round: lcr.Round, wait: float | None, say: Language) -> replies.Turn:
    targets, stake = round.targets, table.evening.terms.stake
    hangs = what_hangs(round, stake, say)
    return replies.Turn(
        round.chips,
        round.pot,
        round.player,
        round.task,
        targets[0] if targets else None,
        round.dice,
        targets if round.wilds else (),
        round.wilds,
        whose_turn(round, say),
        stake.show(round.prize) if stake else "",
        hangs,
        table.suspense if hangs else 0,
        wait,
        table.thrown,
    )


def _overview(table: Table, say: Language) -> replies.Overview:
    evening, terms, ledger = table.evening, table.evening.terms, table.evening.ledger
    ring = table.ring
    owed, result = ledger.payments, evening.round.result if evening.round else None
    why_no_deal = None if evening.playing else table.why_no_deal
    cash_back = narrate(table.cash_back, say)
    no_bot = _why_no_bot(table, say)
    return replies.Overview(
        name=table.name,
        began=table.began,
        seats=_seats(table, ring, owed, say),
        ring=ring,
        standings=[account.name for account in evening.standings],
        host=table.main_player_of(table.host),
        terms=terms,
        stake=terms.stake.show() if terms.stake else "",
        earlier_stakes=[each.show() for each in table.all_time.stakes[:EARLIER_STAKES]],
        reading=_reading(table, terms.stake, say),
        ante=say("money.ante", amount=worth(terms.rules.chips, terms.stake, say)),
        summary=describe(terms, say),
        options=table.options,
        beat=table.options.beat,
        keys=_keys(table) if terms.real_dice else [],
        shortcuts=_shortcuts(table, say) if terms.real_dice else {},
        begun=evening.begun or evening.playing is not None,
        played=ledger.played,
        carried=ledger.carried,
        carried_worth=terms.stake.show(ledger.carried) if terms.stake else "",
        cash_back=cash_back,
        winner=result.winner if result else None,
        result=round_result(evening, say),
        last_roll=narrate([table.roll], say) if result and table.roll else "",
        prize=worth(result.prize, terms.stake, say) if result else "",
        verdict=verdict(evening.champion, say) if evening.over else "",
        starter=evening.next_starter,
        first=table.picked,
        players_missing=evening.players_missing,
        cannot_deal=why_no_deal.sentence(say) if why_no_deal else None,
        may_add_bot=no_bot is None,
        no_bot=no_bot,
        may_double_up=_may_double_up(table),
        may_set_terms=not (evening.playing or evening.over),
        locks=_locks(evening, say),
        over=evening.over,
        champion=evening.champion if evening.over else None,
        owed=owed,
        payments=[cash_back] if cash_back and evening.over and not owed else settling_up(owed, say),
        settled=not owed,
        has_tab=bool(ledger.tab) and any(payment.money for payment in owed),
        receipts=[
            replies.Receipt(
                each.number,
                each.payment,
                each.forgiven,
                payment_in_words(
                    "event.forgiven" if each.forgiven else "event.paid", each.payment, say
                ),
            )
            for each in reversed(ledger.receipts)
        ],
        recorded=ledger.recorded,
        books=table.books,
        dealt=table.dealt,
    )


def _why_no_bot(table: Table, say: Language) -> str | None:
    try:
        people.add_bot(table, say)
    except lcr.GameError as error:
        return error.sentence(say)
    return say("table.bot_between_rounds") if table.evening.playing else None


def _may_double_up(table: Table) -> bool:
    with suppress(lcr.GameError):
        people.double_up(table)
        return True
    return False


def _seats(
    table: Table, ring: tuple[str, ...], owed: tuple[lcr.Payment, ...], say: Language
) -> list[replies.Seat]:
    evening, ledger = table.evening, table.evening.ledger
    accounts, words = {account.name: account for account in ledger.accounts}, Accounts(ledger, say)
    lefts = {name: ring[left_of(n, len(ring))] for n, name in enumerate(ring)}
    rights = {name: ring[right_of(n, len(ring))] for n, name in enumerate(ring)}
    holders, payments = ledger.holders, defaultdict(list)
    for n, payment in enumerate(owed):
        payments[payment.payer].append(n)
        payments[payment.payee].append(n)

    def view(seat: lcr.Seat) -> replies.Seat:
        place, account = table.places[seat.name], accounts.get(seat.name) or lcr.Account(seat.name)
        at_stake = evening.at_stake(seat.name) if seat.gone else 0
        dues, holder = words.dues.get(seat.name, []), holders.get(seat.name)
        last_purse = purses.latest(ledger.purses, seat.name)
        unshared = not (holder or seat.bot or seat.gone)
        return replies.Seat(
            name=seat.name,
            look=place.look,
            bot=seat.bot,
            auto=place.auto,
            passes_own=place.passes_own,
            gone=seat.gone,
            left=lefts.get(seat.name),
            right=rights.get(seat.name),
            wins=account.wins,
            net_chips=account.net,
            net=words.net(account),
            dues=dues,
            purse=holder,
            last_purse=last_purse.holder if last_purse else None,
            may_share=unshared and seat.name not in holders.values(),
            may_hold_purse=unshared,
            notes=words.notes(seat.name),
            balance=words.balance(seat.name),
            payments=payments[seat.name],
            at_stake=worth(at_stake, None if holder else ledger.stake, say) if at_stake else "",
        )

    return [view(seat) for seat in evening.seats]


def _keys(table: Table) -> list[tuple[str, str]]:
    """The buttons for tapping in real dice: each one's label, and the face that it stands for."""
    rules, numbering = table.evening.terms.rules, table.options.numbering
    if numbering is None:
        return [(face, face) for face in dict.fromkeys(rules.die)]
    return list(numbered_faces(numbering, wild=rules.wild).items())


def _shortcuts(table: Table, say: Language) -> dict[str, str]:
    """The face that each key of a keyboard stands for, exactly as in the terminal game."""
    rules, shortcuts = table.evening.terms.rules, {}
    for key in "lcrwd.*123456":
        with suppress(lcr.BadDice):
            shortcuts[key] = read_faces(key, table.options.numbering, rules.wild, say).faces
    return {key: face for key, face in shortcuts.items() if face in rules.die}


def _locks(evening: lcr.Evening, say: Language) -> dict[str, str]:
    """Why the terms, or some of them, cannot be changed just now."""
    if evening.over or evening.playing:
        return {"terms": say("terms.after_rematch" if evening.over else "terms.between_rounds")}
    if evening.begun:
        return {"stake": say("stake.fixed"), "cash": say("stake.cash_fixed")}
    return {"stake": say("stake.with_bots")} if evening.has_bots else {}
