"""The quiz and the statistics as plain lines, for screen readers and pipes. Nothing is redrawn or coloured."""

import io
import sys
from contextlib import suppress
from datetime import date

from flashcards.deck import Card, printable
from flashcards.marking.verdict import Verdict
from flashcards.maths.prose import typeset
from flashcards.memory.schedule import Rating
from flashcards.memory.stats import RETENTION_DAYS, Stats, counted
from flashcards.study.plan import Mode
from flashcards.study.session import Session
from flashcards.study.turn import Turn

HELP = "At any prompt: q quits, u undoes the last answer, s shows statistics, ? repeats this."
_VERDICTS = {
    Verdict.RIGHT: "Right.",
    Verdict.WRONG: "Wrong.",
    Verdict.UNREADABLE: "Not marked: grade it yourself.",
    Verdict.SELF_GRADE: "Compare the two, and grade it yourself.",
}


class _Undone(Exception):
    """The last answer was taken back, so the card in hand is abandoned."""


def run_plain(session: Session) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    print(f"{session.deck_title}: {session.title}\n{HELP}")
    with suppress(EOFError, KeyboardInterrupt):
        while turn := session.turn:
            topic = f" ({turn.card.topic})" if turn.card.topic else ""
            _say("", session.status.replace(" · ", ", "), turn.leech_warning or None)
            _say(f"Question{topic}: {turn.card.question}")
            with suppress(_Undone):
                (_choose if turn.options else _recall)(session, turn)
    _say("", *session.summary())
    if session.held_back:
        print("To study more new cards today, raise the limit with --new.")
    for card, picked in session.misses():
        _say("", f"Missed: {card.question}", f"You chose: {picked}" if picked else "Not answered.")
        _say(f"Right answer: {card.option}", *_footnotes(card))


def _say(*lines: str | None) -> None:
    """Print text from a card, with each formula on one line."""
    for line in lines:
        if line is not None:
            print(typeset(line))


def _footnotes(card: Card) -> list[str]:
    return [f"{name}: {text}" for name, text in (("Why", card.why), ("Exercise", card.exercise)) if text]


def _ask(session: Session, prompt: str) -> str:
    while True:
        reply = printable(input(f"{prompt} "))
        if not sys.stdin.isatty():
            print(reply)  # a terminal would have echoed it
        match reply.lower():
            case "q" | "quit":
                raise EOFError
            case "u" | "undo" if session.can_undo:
                session.undo()
                print("Undone.")
                raise _Undone
            case "u" | "undo":
                print("There is nothing to undo.")
            case "s" | "stats":
                _say(*describe(session.stats()))
            case "?" | "help":
                print(HELP)
            case _:
                return reply


def _recall(session: Session, turn: Turn) -> None:
    while not turn.is_revealed:
        before = turn.shown
        if before:
            _ask(session, "Enter shows the next step:")
            turn.reveal_next()
        elif (reply := _ask(session, "Your answer, or Enter to reveal:")) or session.plan.mode != Mode.RECALL:
            turn.submit(reply)
        else:
            turn.reveal_next()
        if turn.mark and not turn.shown:
            print(f"Unreadable. {turn.mark.reason} That is no lapse: try again.")
        elif turn.mark:
            print(f"Read as: {turn.mark.reading}" if turn.mark.reading else f"You wrote: {turn.typed}")
            print(f"{_VERDICTS[turn.mark.verdict]} {turn.mark.reason}".strip())
        for at, part in enumerate(turn.card.parts[before : turn.shown], before):
            _say(part if at else f"Answer: {part}")
    if turn.verdict in (Verdict.SELF_GRADE, Verdict.UNREADABLE):
        _say(*(f"Key idea {number}: {idea}" for number, idea in enumerate(turn.card.ideas, 1)))
    _say(*_footnotes(turn.card))
    waits = session.intervals()
    menu = ", ".join(f"{rating} {rating.label}" + (f" ({wait})" if wait else "") for rating, wait in waits.items())
    keys = {key: rating for rating in Rating for key in (str(rating), rating.name.lower(), rating.name[0].lower())}
    if turn.suggested:
        keys[""] = turn.suggested
        menu += f"; Enter is {turn.suggested.label}"
    while (reply := _ask(session, f"{menu}:").lower()) not in keys:
        print("Type a number from 1 to 4.")
    session.rate(keys[reply])


def _choose(session: Session, turn: Turn) -> None:
    _say(*(f"{number}) {option}" for number, option in enumerate(turn.options, 1)))
    keys = {key: at for at in range(len(turn.options)) for key in (str(at + 1), "abcd"[at])}
    while (reply := _ask(session, f"Choose 1 to {len(turn.options)}:").lower()) not in keys:
        print("Type an option's number.")
    session.choose(keys[reply])
    if session.plan.mode != Mode.TEST:
        _say("Right." if turn.chose_right else f"Wrong. The answer is: {turn.card.option}", *_footnotes(turn.card))
        session.advance()


def describe(stats: Stats) -> list[str]:
    forecast = [
        f"  {'today' if ahead == 0 else date.fromordinal(stats.today + ahead)}: {due}"
        for ahead, due in enumerate(stats.forecast)
        if due or ahead == 0
    ]
    recent = sorted(day for day in stats.answers if day > stats.today - RETENTION_DAYS)
    return [
        stats.title,
        stats.overview,
        f"Retention: {stats.retention}",
        f"Answers: {sum(stats.answers.values()):,}; streak: {counted(stats.streak, 'day')}",
        f"Exam: {stats.countdown}",
        f"Due in the next {len(stats.forecast)} days:",
        *forecast,
        "Mastery by topic:",
        *(f"  {topic.name}: {topic.mastery:.0%}, {topic.seen} of {topic.cards} seen" for topic in stats.topics),
        *([f"Answers in the last {RETENTION_DAYS} days:"] if recent else []),
        *(f"  {date.fromordinal(day)}: {stats.answers[day]}" for day in recent),
        *(["Leeches:"] if stats.leeches else []),
        *(f"  {card.id}: {typeset(card.question)}" for card in stats.leeches),
    ]
