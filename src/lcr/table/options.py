"""How a table is run. Unlike the terms of an evening, this can change at any moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lcr import Numbering

Pace = Literal["relaxed", "steady", "quick", "automatic"]
PACE_SECONDS: dict[Pace, float] = {"relaxed": 3.5, "steady": 2.0, "quick": 1.2, "automatic": 0.3}
SLOW_DIE_SECONDS: dict[Pace, float] = {"relaxed": 1, "steady": 0.75, "quick": 0.5, "automatic": 0}


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pace: Pace = "steady"
    timer: Annotated[int, Meta(ge=0, le=600)] = 0
    """Seconds until a dawdler's move is made for them, or 0 to wait for ever."""
    locked: bool = False
    odds: bool = True
    numbering: Numbering | None = None
    """How real dice are numbered, or None when they show letters."""

    @property
    def beat(self) -> float:
        """Seconds between the moves of seats that play themselves."""
        return PACE_SECONDS[self.pace]
