"""The one rule for time, on every system.

A batch of calls may take BASE_SECONDS, plus its stated allowance for each call. Beyond that, a function has PATIENCE
seconds in all for set-up, such as a table that it builds on its first call. No single call, and no single top-level
statement, may overrun by more than PATIENCE. Time is CPU time and sleep: waiting for a busy processor never counts.
"""

from msgspec import Struct

BASE_SECONDS = 1.0
PATIENCE = 8.0
BRIEF_PATIENCE = 0.2  # for a first look, or a submission full of endless loops
TOP_LEVEL_PATIENCES = 2.5  # once a top level has taken this many times the patience, the rest of it gets a brief one
START_UP_SECONDS = 300.0  # for libraries to import, which is never the student's time


class Limit(Struct, array_like=True, frozen=True):
    """The seconds allowed for a whole request, and for any one call or statement in it."""

    total: float
    step: float
