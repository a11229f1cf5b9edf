"""The two pages that are only read: statistics and help."""

import math
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen

from flashcards.memory.stats import Stats, counted
from flashcards.screens.widgets import ACCENT, MUTED, WARNING, Keys, Text, lines, prose, text

_WEEKS = 14
_CHART_HEIGHT = 6
_SHADES = "░▒▓█"  # shades, not colours, so that the calendar reads in monochrome
_HELP = {
    "Keys": (
        ("space, enter", "Reveal the answer or its next step; take the marked rating"),
        ("1 2 3 4", "Again, Hard, Good, Easy; or pick an option"),
        ("t", "Type your answer; a, b and c then tick the key ideas"),
        ("u, ctrl+z", "Undo the last answer"),
        ("esc, m", "Menu: ways to study, decks, card browser, topics, exam date"),
        ("s", "Statistics"),
        ("d", "Dark or light"),
        ("↑ ↓", "Scroll, or move between options"),
        ("q, ctrl+q", "Quit. Every answer is already saved"),
    ),
    "Typing formulas": (
        ("Plain", "a x^(n-1) / Gamma(n)    int_0^inf f dx    sum_j x_j"),
        ("Unicode, LaTeX", r"λe⁻ˣ    \frac{1}{2}\lambda e^{-x}"),
        ("numpy, R", "np.exp(-x)**2    rng.gamma(a, 1/b)    rgamma(1, a, b)"),
        ("Words", "a gamma with shape a and rate b"),
        ("Unreadable", "Never counts against you: mend it, or grade it yourself"),
        ("Conventions", "Gamma(a, rate), Normal(m, variance); code follows its library"),
    ),
}


class _Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,space,enter,q,s,question_mark,f1", "dismiss")]

    def footer(self) -> Keys:
        return Keys(("esc", "Back", "dismiss"), ("↑↓", "Scroll", ""))


class HelpScreen(_Page):
    def compose(self) -> ComposeResult:
        yield Text(text("Help", "bold"), id="header")
        with VerticalScroll(id="page"):
            for heading, rows in _HELP.items():
                table = (text(f"{name:16}", "bold") + text(meaning) for name, meaning in rows)
                yield Text(lines(text(heading, ACCENT), *table), classes="section")
        yield self.footer()


class StatsScreen(_Page):
    def __init__(self, stats: Stats) -> None:
        super().__init__()
        self.stats = stats

    def compose(self) -> ComposeResult:
        stats = self.stats
        yield Text(text(f"{stats.title} · Statistics", "bold"), id="header")
        with VerticalScroll(id="page"):
            exam = text("   Exam ", ACCENT) + text(stats.countdown) if stats.exam else text("")
            yield Text(lines(text(stats.overview), text("Retention ", ACCENT) + text(stats.retention) + exam))
            yield Horizontal(Text(_forecast(stats)), Text(_calendar(stats)), id="charts", classes="section")
            yield Text(_mastery(stats), classes="section")
            if stats.leeches:
                leeches = (prose(f"⚑ {card.question}") for card in stats.leeches[:100])
                yield Text(lines(text(f"Leeches: {len(stats.leeches)}", WARNING), *leeches), classes="section")
        yield self.footer()


def _forecast(stats: Stats) -> Content:
    peak = max(stats.forecast)
    eighths = [math.ceil(8 * _CHART_HEIGHT * due / (peak or 1)) for due in stats.forecast]
    rows = []
    for row in reversed(range(_CHART_HEIGHT)):
        bars = "".join(" ▁▂▃▄▅▆▇█"[min(8, max(0, height - 8 * row))] + " " for height in eighths)
        scale = {_CHART_HEIGHT - 1: peak or "", 0: 0}.get(row, "")
        rows.append(text(f"{scale:>4} ", MUTED) + text(bars, "$text-primary"))
    initials = " ".join("MTWTFSS"[date.fromordinal(stats.today + day).weekday()] for day in range(len(eighths)))
    heading = text("Due ", ACCENT) + text(f"{stats.forecast[0]} today, {stats.forecast[1]} tomorrow")
    return lines(heading, *rows, text(f"     {initials}", MUTED))


def _calendar(stats: Stats) -> Content:
    first = stats.today - date.fromordinal(stats.today).weekday() - 7 * (_WEEKS - 1)
    peak = max(stats.answers.get(day, 0) for day in range(first, stats.today + 1))
    rows = []
    for weekday, name in enumerate(("Mon", "", "Wed", "", "Fri", "", "Sun")):
        cells = [text(f"{name:4}", MUTED)]
        for day in range(first + weekday, stats.today + 1, 7):
            answers = stats.answers.get(day, 0)
            shade = _SHADES[math.ceil(len(_SHADES) * answers / peak) - 1] if answers else ""
            cells.append(text(shade * 2, "$text-success") if answers else text("· ", MUTED))
        rows.append(Content("").join(cells))
    return lines(text("Reviews ", ACCENT) + text(f"{_WEEKS} weeks, streak {counted(stats.streak, 'day')}"), *rows)


def _mastery(stats: Stats) -> Content:
    rows = []
    for topic in stats.topics[:200]:
        filled = round(24 * topic.mastery)
        name = text(topic.name).truncate(24, ellipsis=True, pad=True)
        bar = text(" " + "━" * filled, "bold $text-success") + text("┄" * (24 - filled), MUTED)
        rows.append(name + bar + text(f" {topic.mastery:4.0%}") + text(f" {topic.seen:3} of {topic.cards} seen", MUTED))
    return lines(text("Mastery by topic", ACCENT), *rows)
