"""The lab's numbers as they are shown, and what it says about how to read each thing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from grader.student.lab.diagnostics import LARGEST_RHAT, LEAST_ESS, Diagnostics
from grader.student.lab.runs import Run

GOOD, BAD = "bold #6fd69b", "bold #ff7a85"


@dataclass(frozen=True)
class Reading:
    """How to read something: in a few words for a narrow terminal, and in full."""

    brief: str
    full: str

    def within(self, columns: int) -> str:
        return self.full if len(self.full) <= columns else self.brief


TRACE = Reading("Want one level, fuzzy band", "Want one level, fuzzy band: no drift, flat runs or colours apart")
HISTOGRAM = Reading("The bars should follow the line", "The bars should follow the yellow line")
TRUE_VALUE = Reading("The bars should gather at the line", "The bars should gather at the yellow line")
NO_TARGET = Reading("Taller bars are likelier values", "Taller bars are likelier values")
PAIR = Reading("A thin ridge is slow to explore", "The colours should mingle. A thin ridge is slow to explore")
LAG_PAIR = Reading("A diagonal means small steps", "Points hug the diagonal when each draw is like the last")
AUTOCORRELATION = Reading("The sooner it is 0, the better", "The sooner it falls to 0, the more each draw tells you")
MOVES = Reading(
    "Random walk: 20–50%; Gibbs: 100%", "Steps that moved. A random walk does best at 20–50%; Gibbs has 100%"
)
CHANGES = Reading(
    "Steps that changed the state", "Steps that changed the state. A whole number may well be drawn twice"
)
ACCEPTED = Reading(
    "Simulations that were kept", "The share of simulations that were kept: the price of a small tolerance"
)
WORKED_OUT = Reading(
    "What a right answer would keep", "The share of proposals that right rejection keeps. Yours can't be counted"
)
UNSEEN = Reading(
    "Only the kept draws can be seen", "Only the draws that it returns can be seen, not any that it rejects"
)
ESS = Reading(
    f"Worth in IID draws: want {LEAST_ESS}+", f"How many independent draws these are worth. Want {LEAST_ESS} or more"
)
RHAT = Reading(
    f"Chains agree up to {LARGEST_RHAT}", f"Spread of all the chains over that of one. Want {LARGEST_RHAT} or less"
)

GUIDE = {
    "Trace": TRACE,
    "Histogram": HISTOGRAM,
    "Pair plot": PAIR,
    "Lag plot": LAG_PAIR,
    "Autocorrelation": AUTOCORRELATION,
    "Acceptance": MOVES,
    "ESS": ESS,
    "R-hat": RHAT,
}


def number_rows(run: Run, diagnostics: Sequence[Diagnostics]) -> list[tuple[str, list[Text], Reading]]:
    """Acceptance, ESS and R-hat: each with a cell for every parameter, or dots while it is being worked out."""
    waiting = [Text("…", "dim") for _ in run.experiment.parameters]
    if run.moves:
        acceptance = (
            [Text(_percent(share), "bold") for share in run.moves],
            CHANGES if run.experiment.discrete else MOVES,
        )
    elif run.accepted is not None:
        acceptance = [Text(_percent(run.accepted), "bold") for _ in waiting], ACCEPTED if run.proposals else WORKED_OUT
    else:
        acceptance = [Text("–", "dim") for _ in waiting], UNSEEN
    ess = [_judged(f"{one.ess:,.0f}", one.ess >= LEAST_ESS and not math.isnan(one.rhat)) for one in diagnostics]
    rhat = [_judged(_rhat_text(one.rhat), one.rhat <= LARGEST_RHAT) for one in diagnostics]
    return [("Acceptance", *acceptance), ("ESS", ess or waiting, ESS), ("R-hat", rhat or waiting, RHAT)]


def _judged(text: str, is_good: bool) -> Text:
    """The mark says it too, for those who can't tell the colours apart."""
    return Text(text, GOOD) if is_good else Text(f"{text}!", BAD)


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"


def _rhat_text(rhat: float) -> str:
    if math.isnan(rhat):
        return "stuck"
    return f"{rhat:.3f}" if rhat < 10 else ">10"
