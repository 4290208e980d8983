"""Questions and messages. They go to standard error, so that the game itself can be piped."""

import sys
import time

from lcr import GameError
from lcr.cli.language import means, say

MAX_LINE = 10_000


def tell(message: str, end: str = "\n") -> None:
    sys.stdout.flush()
    print(message, end=end, file=sys.stderr, flush=True)


class BadLine(GameError):
    """A line of piped input was invalid, which stops the game.

    Asking again would consume the next line, so every later answer would go to the wrong question.
    """


class _Input:
    """Counts the lines read from standard input, so that an error can give its line number."""

    lines = 0


def ask(question: str) -> str:
    """Prompt for a line of input, and return it stripped. Raises `EOFError` at the end of input."""
    line = ""
    try:
        tell(question, end=" ")
        line = sys.stdin.readline(MAX_LINE)
    finally:
        # no terminal echoed a newline, so end the prompt's line
        if not (line and sys.stdin.isatty()):
            tell("")
    if not line:
        raise EOFError
    _Input.lines += 1
    if "\0" in line:
        explain(GameError("play.not_text"))
    return line.strip().removeprefix("\ufeff")


def explain(error: GameError) -> None:
    """Tell a person at a terminal what was wrong. If the input is piped, raise `BadLine`."""
    if isinstance(error, BadLine):
        raise error
    if not sys.stdin.isatty():
        raise BadLine("play.bad_line", line=_Input.lines, message=error.sentence(say))
    tell(error.sentence(say))


def sleep_ignoring_keys(seconds: float) -> None:
    """Sleep, and hide and discard any keys pressed meanwhile. On Windows, only sleep.

    Otherwise an impatient Enter would disturb the drawing and answer the next question.
    """
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        usual = termios.tcgetattr(sys.stdin)
        silent = [*usual[:3], usual[3] & ~termios.ECHO, *usual[4:]]
        try:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, silent)
            time.sleep(seconds)
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)
    else:
        time.sleep(seconds)


def yes_or_no(question: str, default: bool = True) -> str:
    return question + " " + say("play.default_yes" if default else "play.default_no")


def read_yes(typed: str, default: bool = True) -> bool:
    if not typed:
        return default
    if not (means(typed, "typed.yes") or means(typed, "typed.no")):
        raise GameError("play.yes_or_no")
    return means(typed, "typed.yes")


def ask_yes(question: str, *, default: bool) -> bool:
    while True:
        try:
            return read_yes(ask(yes_or_no(question, default)), default)
        except GameError as error:
            explain(error)
