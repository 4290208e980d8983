"""A table's options. Unlike the terms of an evening, the host can change them in mid-round."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from lcr import Numbering, read_numbering

Pace = Literal["relaxed", "steady", "quick", "automatic"]
PACE_SECONDS: dict[Pace, float] = {"relaxed": 3.5, "steady": 2.0, "quick": 1.2, "automatic": 0.3}
SLOW_DIE_SECONDS: dict[Pace, float] = {"relaxed": 1, "steady": 0.75, "quick": 0.5, "automatic": 0}


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pace: Pace = "steady"
    timer: Annotated[int, Meta(ge=0, le=600)] = 0
    """The seconds that a player has before the table moves for them, or 0 for no limit."""
    locked: bool = False
    """Whether only the host can seat more players."""
    odds: bool = True
    """Whether the screens are sent chances, hints, stories and forecasts."""
    numbering: Numbering | None = None
    """How real dice are numbered, or None when they show letters."""

    def __post_init__(self) -> None:
        if self.numbering is not None:
            force_setattr(self, "numbering", read_numbering(self.numbering))

    @property
    def beat(self) -> float:
        """The seconds between the moves of seats that play themselves."""
        return PACE_SECONDS[self.pace]
