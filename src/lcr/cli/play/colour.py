"""The terminal game in colour: a scrolling transcript, with a board that is redrawn below it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group
from rich.control import Control
from rich.panel import Panel
from rich.segment import ControlType
from rich.table import Table
from rich.text import Text

from lcr import BackIn, Dealt, Evening, EveningOver, Rolled, Round, RoundOver, Undone, narrate
from lcr.cli.language import say
from lcr.cli.play.board import COLOURS, board, glyph
from lcr.cli.play.output import Output
from lcr.cli.prompts import sleep_ignoring_keys
from lcr.game.events import Events
from lcr.words.accounts import Accounts
from lcr.words.amounts import settling_up
from lcr.words.drama import what_hangs

if TYPE_CHECKING:
    from lcr.odds import Odds

BOT_SECONDS = 0.7
SLOW_DIE_SECONDS = 0.8
WIDTH = 80
MARGIN = 12  # the columns at the left of the transcript, which fit three dice
_WIPE_LINE = Control((ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2))


class Colour(Output):
    def __init__(self, slow_dice: bool) -> None:
        super().__init__()
        self.slow_dice, self.tense = slow_dice, False
        self.screen = Console()
        self.console = Console(highlight=False, width=min(WIDTH, self.screen.width))
        self.faces = ""
        self.chances: list[str] = []
        self.nobody = ""
        self.favourite: str | None = None

    def show(self, events: Events, evening: Evening) -> None:
        self.judge.hear(events)
        dice, words = Text(), list[Text]()
        for event in events:
            sentence = narrate([event], say, evening.terms.stake)
            match event:
                case Dealt():
                    self.faces, self.favourite = "", None
                    self.console.rule(Text(sentence, "bold"), style="green")
                case RoundOver() | EveningOver():
                    self._print_line(dice, words)
                    dice, words = Text(), []
                    self._finish(event, sentence, evening)
                case Rolled():
                    self.faces = event.faces
                    dice = self._throw(event.faces)
                    words.append(Text(sentence))
                case BackIn():
                    words.append(Text(f"★ {sentence}", "bold green"))
                case Undone():
                    self.faces = ""
                    words.append(Text(f"↶ {sentence}", "yellow"))
                case _:
                    words.append(Text(sentence))
        self._print_line(dice, words)

    def show_odds(self, round: Round, odds: "Odds") -> None:
        self.chances = list(map(say.figure, odds.shown()))
        self.nobody = say.figure(odds.nobody_shown())
        if len(odds.best) == 1 and round.players[odds.best[0]] != self.favourite:
            self.favourite, chance = round.players[odds.best[0]], self.chances[odds.best[0]]
            sentence = say("play.favourite", player=self.favourite, chance=chance)
            self._print_line(Text(), [Text(sentence, "dim")])

    def foretell(self, round: Round, evening: Evening) -> None:
        hangs = what_hangs(round, evening.terms.stake, say)
        self.tense = bool(hangs) and self.slow_dice and not evening.terms.real_dice
        self._print_line(Text(), [Text(hangs, "bold yellow")] if hangs else [])

    def pause(self, evening: Evening) -> None:
        lines = self._draw(evening)
        # With more than six players the pause shrinks, so that once round the table never takes
        # more than a few seconds.
        sleep_ignoring_keys(BOT_SECONDS * min(1, 6 / len(evening.players)))
        self.console.control(*[_WIPE_LINE] * lines)

    @contextmanager
    def waiting(self, evening: Evening, question: str) -> Iterator[None]:
        lines = self._draw(evening) + 1 + cell_len(question) // self.screen.width
        yield
        self.console.control(*[_WIPE_LINE] * lines)

    def _throw(self, faces: str) -> Text:
        """Return the dice as text. If the roll could end the round, first reveal them slowly."""
        dice = Text()
        for face in faces:
            if self.tense:
                self.console.print(dice + Text(" ? ", "reverse"))
                sleep_ignoring_keys(SLOW_DIE_SECONDS)
                self.console.control(_WIPE_LINE)
            dice.append(f" {glyph(face)} ", f"black on {COLOURS[face]}").append(" ")
        return dice

    def _print_line(self, dice: Text, words: list[Text]) -> None:
        if words:
            for line in Text(" ").join(words).wrap(self.console, self.console.width - MARGIN):
                self.console.print(dice + " " * (MARGIN - len(dice)) + line, soft_wrap=True)
                dice = Text()

    def _finish(self, event: RoundOver | EveningOver, sentence: str, evening: Evening) -> None:
        banner = Text(f"★  {sentence}  ★", "bold yellow", justify="center")
        if isinstance(event, RoundOver):
            if event.winner and (stake := evening.terms.stake):
                prize = stake.show(event.prize)
                banner.append("\n" + say("money.pot_worth", amount=prize))
            self.console.print(Panel(banner, box.HEAVY, border_style="yellow"), _standings(evening))
        else:
            parts = filter(None, [self.awards(), settling_up(event.payments, say)])
            ending = Group(
                banner, *(Text("\n".join(["", *part]), justify="center") for part in parts)
            )
            self.console.print(Panel(ending, box.DOUBLE, border_style="yellow"))

    def _draw(self, evening: Evening) -> int:
        """Draw the board, and return how many lines it took, so that they can be erased later."""
        if not (round := evening.playing):
            return 0
        size = self.console.width, self.screen.height
        picture = board(round, evening.terms.stake, self.faces, self.chances, self.nobody, *size)
        picture.title = say("label.round", number=evening.ledger.played + 1)
        with self.console.capture() as drawn:
            self.console.print(picture)
        print(drawn.get(), end="", flush=True)
        return drawn.get().count("\n")


def _standings(evening: Evening) -> Table:
    table = Table(say("label.standings"), box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column(say("label.wins"), justify="right")
    table.add_column(say("label.net"), justify="right")
    accounts = Accounts(evening.ledger, say)
    for account in evening.standings:
        colour = "green" if account.net > 0 else "red" if account.net else ""
        net = Text(accounts.net(account), colour)
        table.add_row(Text(account.name), str(account.wins), net)
    return table
