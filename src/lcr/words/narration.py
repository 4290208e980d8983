"""The game in sentences: what happened, what comes next, and what is being played."""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from lcr.catalogue import ENGLISH, Language, isolate
from lcr.errors import GameError, check_type
from lcr.game.evening import Evening
from lcr.game.events import (
    BackIn,
    CashReturned,
    Dealt,
    EveningOver,
    Event,
    Forgiven,
    Joined,
    Left,
    Merged,
    PotReturned,
    PurseShared,
    PurseStopped,
    RanOut,
    Renamed,
    Reversed,
    Rolled,
    RoundOver,
    Settled,
    TabCarried,
    Took,
    TookPot,
    Undone,
    Voided,
)
from lcr.game.round import Round
from lcr.game.rules import Rules
from lcr.game.terms import Terms
from lcr.money.amounts import Amount, Stake
from lcr.words.amounts import capitalised, in_words, listed, payment_in_words, worth

# The catalogue's keys for one, two and three dice that show the same face.
_LEFTS = ("roll.left_1", "roll.left_2", "roll.left_3")
_CENTERS = ("roll.center_1", "roll.center_2", "roll.center_3")
_RIGHTS = ("roll.right_1", "roll.right_2", "roll.right_3")
_WILDS = ("roll.wild_1", "roll.wild_2", "roll.wild_3")
_TASKS = {"roll": "turn.roll", "choose": "turn.choose", "keep": "turn.keep"}
_WILD_GAMES = {"steal": "terms.wild", "pot": "terms.wild_pot", "win": "terms.wild_win"}


def narrate(events: Iterable[Event], say: Language = ENGLISH, stake: Stake | None = None) -> str:
    """Describe these events in a few short sentences. With a stake, a carried pot is in money."""
    # Moves return their events as a tuple, so the usual case skips the slower type check.
    if not isinstance(events, tuple):
        check_type(GameError, "events", events, Iterable)
    return " ".join([_event(event, say, stake) for event in events])


def whose_turn(round: Round, say: Language) -> str:
    """Say whose turn it is in an unfinished round, and what that player must do."""
    return say(_TASKS[round.task], player=round.player)


def round_result(evening: Evening, say: Language) -> str:
    """Say how the latest round ended, or return "" if there is no finished round to report."""
    if not (evening.round and (result := evening.round.result)):
        return ""
    if evening.over and not result.winner:
        return say("event.nobody_wins_last_round")
    return _event(result, say, evening.terms.stake)


def verdict(champion: str | None, say: Language) -> str:
    return say("event.champion", player=champion) if champion else say("event.no_champion")


def describe(terms: Terms, say: Language) -> str:
    """Summarise an evening's terms, as in "Wild, 3 chips at $0.25, first to 3"."""
    chips, stake = terms.rules.chips, terms.stake
    parts = variants(terms.rules, say) or [say("terms.classic")]
    if stake:
        parts.append(say("terms.chips_at", count=chips, stake=stake.show()))
    else:
        parts.append(worth(chips, None, say))
    if terms.cash:
        parts.append(say("terms.cash"))
    if terms.first_to:
        parts.append(say("terms.first_to", count=terms.first_to))
    if terms.rounds:
        parts.append(say("terms.rounds", count=terms.rounds))
    if terms.score_only:
        parts.append(say("terms.score_only"))
    elif terms.real_dice:
        parts.append(say("terms.real_dice"))
    return capitalised(", ".join(parts))


def variants(rules: Rules, say: Language) -> list[str]:
    """List the names of the variants that these rules switch on, such as Wild and dot to win."""
    chosen = {_WILD_GAMES[rules.three_wilds]: rules.wild, "terms.dot_to_win": rules.dot_to_win}
    return [say(variant) for variant, on in chosen.items() if on]


def _event(event: Event, say: Language, stake: Stake | None) -> str:
    match event:
        case Rolled():
            return _roll(event, say)
        case Took():
            return say("event.took", player=event.player, target=event.target)
        case TookPot():
            return say("event.took_pot", player=event.player, count=event.taken)
        case RanOut():
            return say("event.out", player=event.player)
        case BackIn():
            return say("event.back_in", player=event.player)
        case Dealt(first=None):
            return say("event.round", number=event.number)
        case Dealt(carried=0):
            return say("event.dealt", number=event.number, first=event.first)
        case Dealt(number, _, first, carried) if stake:
            return say("event.dealt_worth", number=number, amount=stake.show(carried), first=first)
        case Dealt(number, _, first, carried):
            return say("event.dealt_carried", number=number, count=carried, first=first)
        case RoundOver(winner=None) if stake:
            return say("event.nobody_wins_worth", amount=stake.show(event.prize))
        case RoundOver(winner=None):
            return say("event.nobody_wins", count=event.prize)
        case RoundOver():
            return say("event.won", player=event.winner, count=event.prize)
        case Undone(win=True):
            return say("event.win_undone", player=event.player)
        case Undone():
            return say("event.undone", player=event.player)
        case Voided():
            return say("event.voided", number=event.number)
        case PotReturned() if stake:
            return say("event.pot_returned_worth", amount=stake.show(event.carried))
        case PotReturned():
            return say("event.pot_returned", count=event.carried)
        case CashReturned():
            return _cash_returned(event, say)
        case Joined():
            return say("event.joined", player=event.player)
        case Left():
            return say("event.left", player=event.player)
        case Renamed():
            return say("event.renamed", player=event.player, was=event.was)
        case Merged():
            return say("event.merged", player=event.player, was=event.was)
        case PurseStopped():
            return say("event.purse_stopped", player=event.player, holder=event.holder)
        case PurseShared(holder=None):
            return say("event.own_purse", player=event.player)
        case PurseShared():
            return say("money.in_purse", player=event.player, holder=event.holder)
        case Settled():
            return " ".join(payment_in_words("event.paid", each, say) for each in event.payments)
        case Forgiven():
            return payment_in_words("event.forgiven", event.payment, say)
        case Reversed():
            key = "event.unforgiven" if event.forgiven else "event.reversed"
            return payment_in_words(key, event.payment, say)
        case TabCarried():
            return " ".join(payment_in_words("event.on_tab", each, say) for each in event.payments)
        case EveningOver():
            return verdict(event.champion, say)
    check_type(GameError, "event", event, Event)
    assert_never(event)


def _cash_returned(event: CashReturned, say: Language) -> str:
    """Only players whose share differs from the usual one are named, since there can be fifty."""
    takers: dict[Amount, list[str]] = {}
    for share in event.shares:
        takers.setdefault(share.amount, []).append(share.name)
    usual = max(takers, key=lambda amount: len(takers[amount]))
    del takers[usual]
    sentences = [say("event.share_out" if event.carried else "event.gather_cash")]
    for amount, names in takers.items():
        players, words = listed(names, say), in_words(amount, say)
        sentences.append(say("event.takes_back", players=players, count=len(names), amount=words))
    everyone = "event.others_take_back" if takers else "event.all_take_back"
    return " ".join([*sentences, say(everyone, amount=in_words(usual, say))])


def _roll(roll: Rolled, say: Language) -> str:
    player, left, right = isolate(roll.player), isolate(roll.left), isolate(roll.right)
    return _wording(roll.faces, say).format(player=player, left=left, right=right)


@lru_cache(maxsize=2048)
def _wording(faces: str, say: Language) -> str:
    """Return the sentences for a roll of these faces, with placeholders for the players' names."""
    sentences = [say("roll.rolls", player="{player}")]
    for face, keys in ("L", _LEFTS), ("C", _CENTERS), ("R", _RIGHTS), ("W", _WILDS):
        if dice := faces.count(face):
            sentences.append(say(keys[dice - 1], left="{left}", right="{right}"))
    if len(sentences) == 1:
        sentences.append(say("roll.safe", count=len(faces)))
    return " ".join(sentences)
