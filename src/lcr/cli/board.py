"""The terminal game in colour: a transcript, and under it a board that each answer wipes away.

Names only ever go into `Text`, which Rich does not read as markup.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import TYPE_CHECKING

from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.panel import Panel
from rich.segment import ControlType
from rich.table import Table
from rich.text import Text

from lcr import BackIn, Dealt, Evening, EveningOver, Rolled, Round, RoundOver, Undone, narrate
from lcr.cli.output import Output
from lcr.events import Events
from lcr.narration import settling_up, whose_turn, worth

if TYPE_CHECKING:
    from lcr.odds import Odds

BOT_SECONDS = 0.7
WIDTH = 80
_COLOURS = {"L": "cyan", "C": "yellow", "R": "magenta", ".": "white", "W": "green"}
_GLYPHS = {"L": "L", "C": "C", "R": "R", ".": "●", "W": "W"}
_WIPE_LINE = Control((ControlType.CURSOR_UP, 1), (ControlType.ERASE_IN_LINE, 2))


class Board(Output):
    def __init__(self) -> None:
        self.console = Console(highlight=False, width=min(WIDTH, Console().width))
        self.last_roll: Rolled | None = None
        self.chances: list[str] = []
        self.favourite: str | None = None

    def show(self, events: Events, evening: Evening) -> None:
        line = Text()
        for event in events:
            sentence = narrate([event])
            match event:
                case Dealt():
                    self.last_roll = self.favourite = None
                    self.console.rule(Text(sentence, "bold"), style="green")
                case RoundOver() | EveningOver():
                    self._print_line(line)
                    line = Text()
                    self._finish(event, sentence, evening)
                case Rolled():
                    self.last_roll = event
                    for face in event.faces:
                        line.append(f" {_GLYPHS[face]} ", f"black on {_COLOURS[face]}").append(" ")
                    line.append("    " * (3 - len(event.faces)) + sentence)
                case BackIn():
                    line.append(" ").append(f"★ {sentence}", "bold green")
                case Undone():
                    self.last_roll = None
                    line.append(f"{'↶':<12}{sentence}", "yellow")
                case _:
                    line.append((" " if line else " " * 12) + sentence)
        self._print_line(line)

    def show_odds(self, round: Round, odds: "Odds | None") -> None:
        self.chances = odds.shown() if odds else []
        if odds and len(odds.best) == 1 and round.players[odds.best[0]] != self.favourite:
            self.favourite, chance = round.players[odds.best[0]], self.chances[odds.best[0]]
            self._print_line(Text(f"{'':12}{self.favourite} is the favourite: {chance}.", "dim"))

    def pause(self, evening: Evening) -> None:
        lines = self._draw(evening, [])
        # A crowd of bots hurries, so that a lap never takes more than a few seconds.
        time.sleep(BOT_SECONDS * min(1, 6 / len(evening.players)))
        self.console.control(*[_WIPE_LINE] * lines)

    @contextmanager
    def waiting(self, evening: Evening, menu: list[str]) -> Iterator[None]:
        lines = self._draw(evening, menu)
        yield
        self.console.control(*[_WIPE_LINE] * (lines + 1))

    def _print_line(self, line: Text) -> None:
        if line:
            first, *rest = line[12:].wrap(self.console, self.console.width - 12)
            self.console.print(
                Text("\n" + " " * 12).join([line[:12] + first, *rest]), soft_wrap=True
            )

    def _finish(self, event: RoundOver | EveningOver, sentence: str, evening: Evening) -> None:
        banner = Text(f"★  {sentence}  ★", "bold yellow", justify="center")
        if isinstance(event, RoundOver):
            self.console.print(Panel(banner, box.HEAVY, border_style="yellow"), _standings(evening))
        else:
            payments = Text("\n".join(settling_up(event.payments, event.stake)), justify="center")
            self.console.print(
                Panel(Group(banner, "", payments), box.DOUBLE, border_style="yellow")
            )

    def _draw(self, evening: Evening, menu: list[str]) -> int:
        """Draw the board, and say how many lines it took."""
        if not (round := evening.playing):
            return 0
        parts = [_seats(round, self.chances, self.console.width - 4), self._middle(round)]
        if menu:
            parts.append(Columns([Text(choice, "green") for choice in menu], padding=(0, 3)))
        title = Text(f"Round {evening.ledger.played + 1}", "bold")
        with self.console.capture() as board:
            self.console.print(Panel(Group(*parts), title=title, border_style="green"))
        print(board.get(), end="", flush=True)
        return board.get().count("\n")

    def _middle(self, round: Round) -> RenderableType:
        """The last dice thrown, the pot, and what comes next."""
        dice = [
            Panel(Text(_GLYPHS[face], "bold"), style=_COLOURS[face], padding=(0, 2), expand=False)
            for face in (self.last_roll.faces if self.last_roll else "")
        ]
        carried = f" + {round.carried} carried" if round.carried else ""
        pot = Text.assemble((f"Pot {round.pot}{carried} ", "bold"), _stack(round.pot, 24))
        middle = Table.grid(padding=(0, 1))
        middle.add_row(*dice, Group("", pot, Text(whose_turn(round), "bold")))
        return middle


def _stack(chips: int, room: int) -> Text:
    return Text("●" * chips if chips <= room else "●" * (room - 1) + "+", "yellow")


def _seats(round: Round, chances: list[str], width: int) -> Table:
    """Everyone's chips, clockwise down each column in turn."""
    chance_room = max(map(len, chances), default=-1) + 1
    columns = min(ceil(len(round.players) / 8), max(1, width // (19 + chance_room)))
    rows, room = ceil(len(round.players) / columns), width // columns - 7 - chance_room
    name_room = min(max(map(cell_len, round.players)), room - 3)
    cells = []
    for seat, (name, chips) in enumerate(zip(round.players, round.chips, strict=True)):
        style = "bold reverse" if seat == round.seat else "" if chips else "dim"
        label = Text(name, style)
        label.truncate(name_room, overflow="ellipsis", pad=True)
        marker = "▶ " if seat == round.seat else "  "
        label.append(chances[seat].rjust(chance_room) if chances else "", "green")
        cells.append(Text.assemble(marker, label, f"{chips:>3} ", _stack(chips, room - name_room)))
    grid = Table.grid()
    for _ in range(columns):
        grid.add_column(width=width // columns, no_wrap=True)
    for row in range(rows):
        grid.add_row(*cells[row::rows])
    return grid


def _standings(evening: Evening) -> Table:
    table = Table("Standings", box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("Wins", justify="right")
    table.add_column("Net", justify="right")
    for account in evening.standings:
        net = ("+" if account.net > 0 else "") + worth(account.net, evening.terms.stake)
        colour = "green" if account.net > 0 else "red" if account.net else ""
        table.add_row(Text(account.name), str(account.wins), Text(net, colour))
    return table
