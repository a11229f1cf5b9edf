"""The desk's pages and forms. They work as plain HTML; static/desk.js adds the keys, and spares the reloads."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from flask import Flask, abort, redirect, request, send_from_directory, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from grader.classroom.marking.desk.card import PileCard
from grader.classroom.marking.desk.piles import ClassAnswers
from grader.classroom.marking.desk.republishing import Republisher
from grader.classroom.marking.desk.viewer import Viewer, alias_of
from grader.classroom.marking.desk.work import OpenedWork, shared_answers
from grader.classroom.marking.marks import LineChange, Mark, Undo
from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.rubrics import NOTHING, OUT_OF
from grader.classroom.tables import number
from grader.errors import UserError
from grader.reports.behaviour import what_went_wrong
from grader.reports.html import TEMPLATES, environment
from grader.text import one_line, printable

MAX_COMMENT = 10_000  # characters
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def desk_app(answers: ClassAnswers, republisher: Republisher, marker: str, hide_names: bool) -> Flask:
    """Return the app. Each browser may choose another marker's name, and whether to hide students' names."""
    desk = _Desk(answers, republisher, marker, hide_names)
    app = Flask(__name__)
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    app.before_request(answers.refresh)
    app.after_request(_with_headers)
    for kind in (HTTPException, UserError, OSError):
        app.register_error_handler(kind, desk.refusal)
    app.get("/")(desk.home)
    app.get("/questions/<name>")(desk.card)
    app.get("/questions/<name>/next")(desk.next_card)
    app.post("/questions/<name>")(desk.mark)
    app.post("/questions/<name>/rubric")(desk.change_rubric)
    app.get("/similar/<first>/<second>")(desk.pair)
    app.post("/undo")(desk.undo)
    app.post("/settings")(desk.settings)
    app.post("/publish")(desk.publish)
    app.get("/status")(desk.status)
    app.get("/base.css", endpoint="base_css")(lambda: send_from_directory(TEMPLATES, "base.css"))
    return app


class _Desk:
    def __init__(self, answers: ClassAnswers, republisher: Republisher, marker: str, hide_names: bool) -> None:
        self._answers, self._republisher = answers, republisher
        self._marker, self._hide_names = marker, hide_names

    def home(self) -> str:
        answers = self._answers
        rows = [
            (question, answers.progress(question), len(answers.piles[name]))
            for name, question in answers.survey.questions.items()
            if answers.piles[name]
        ]
        return self._page(
            "home.html",
            explanations=[row for row in rows if row[0].kind == "explanation"],
            failures=sorted((row for row in rows if row[0].kind != "explanation"), key=lambda row: -row[1].total()),
            damage=answers.log.damage,
        )

    def card(self, name: str) -> str | Response:
        question, answers = self._question(name), self._answers
        keys = list(answers.piles[name])
        if "pile" not in request.args:
            student = answers.next_to_mark(question, None)
            return self._to_answer(question, student) if student else _see(url_for("card", name=name, pile=keys[0]))
        card = self._card(question)
        members, position = list(card.pile.answers), keys.index(card.pile.key)
        lines = list(card.rubric.lines)
        return self._page(
            "card.html",
            card=card,
            question=question,
            answer=card.pile.answers[card.student],
            documents=answers.sheets[card.student].documents,
            overridden=answers.survey.overridden.get(name, {}),
            states=answers.progress(question),
            position=position,
            piles=keys,
            next_student=members[(members.index(card.student) + 1) % len(members)],
            keys=dict(zip(lines[:-1], "123456789", strict=False)) | {NOTHING: "0"},
            history=answers.log.history(name, card.student),
            work=OpenedWork(answers, card.student, self._viewer()) if request.args.get("work") else None,
            out_of=OUT_OF,
            what_went_wrong=what_went_wrong,
        )

    def next_card(self, name: str) -> Response:
        """Go to the next pile that needs a mark, or to the front page if there is none."""
        question = self._question(name)
        student = self._answers.next_to_mark(question, request.args.get("pile"))
        return self._to_answer(question, student) if student else _see(url_for("home"))

    def pair(self, first: str, second: str) -> str:
        pairs = self._answers.survey.pairs
        aliases = [tuple(map(alias_of, pair.students)) for pair in pairs]
        if (first, second) not in aliases:
            abort(404, "These two are no longer listed as similar.")
        position = aliases.index((first, second))
        shared = list(shared_answers(self._answers, pairs[position], self._viewer()))
        return self._page("pair.html", pair=pairs[position], position=position, shared=shared)

    def mark(self, name: str) -> Response:
        question, form = self._question(name), request.form
        card, tick, share = self._card(question), form.get("tick"), None
        if tick is not None and (question.kind != "explanation" or tick not in card.rubric.lines):
            abort(400, "The rubric has no such line.")
        if "percent" in form:
            share = _number(form["percent"], 0, 100) / 100
        elif tick is None and form.get("points", "").strip():
            most = OUT_OF if question.kind == "explanation" else question.worth
            share = _number(form["points"], 0, most) / (most or 1)
        if len(comment := printable(form.get("comment", "")).strip()) > MAX_COMMENT:
            abort(400, f"A comment may have at most {MAX_COMMENT:,} characters.")
        if tick or share is not None or comment != card.comment:
            card.mark(self._viewer().marker, form.getlist("seen"), comment, tick, share)
            self._republisher.soon()
        return _back_to_card(name)

    def change_rubric(self, name: str) -> Response:
        """Add a line, or change the one that the form names."""
        question, form = self._question(name), request.form
        if question.kind != "explanation" or (
            "line" in form and form["line"] not in self._answers.rubric(question).lines
        ):
            abort(400, "The rubric has no such line.")
        if not (text := one_line(form.get("text", "")).strip()):
            abort(400, "A line of the rubric needs some words.")
        points = _number(form.get("points", ""), -OUT_OF, OUT_OF)
        line = form.get("line") or secrets.token_hex(4)
        self._answers.log.add(LineChange, self._viewer().marker, name, line=line, text=text, points=points)
        self._republisher.soon()
        return _back_to_card(name)

    def undo(self) -> Response:
        """Take back this marker's last change, and show the answer that it was made on."""
        answers, marker = self._answers, self._viewer().marker
        if not (last := answers.log.last_by(marker)):
            abort(400, f"{marker} has nothing to undo.")
        answers.log.add(Undo, marker, last.question, of=last.id)
        self._republisher.soon()
        student = next(iter(last.answers), "") if isinstance(last, Mark) else ""
        if student in answers.sheets and last.question in answers.sheets[student].answers:
            return self._to_answer(answers.survey.questions[last.question], student)
        return _back()

    def settings(self) -> Response:
        response = _back()
        for name in ("marker", "hide_names"):
            if value := one_line(request.form.get(name, "")).strip()[:60]:
                response.set_cookie(name, quote(value), path=request.script_root, httponly=True, samesite="Strict")
        return response

    def publish(self) -> Response:
        self._republisher.soon(0)
        return _back()

    def status(self) -> str:
        return self._page("status.html")

    def refusal(self, error: Exception) -> tuple[str, int]:
        if isinstance(error, HTTPException):
            reason, status = error.description, error.code or 500
        else:
            reason, status = str(error), 500
        if request.method == "POST":
            reason = f"Not saved. {reason}"
        return _render("refusal.html", reason=reason, root=request.script_root), status

    def _to_answer(self, question: DeskQuestion, student: str) -> Response:
        """Go to a student's pile, or to them alone if they have been marked apart from it."""
        pile = self._answers.sheets[student].answers[question.name].group
        alone = 1 if any(mark.alone for mark in self._answers.marks(question, student)) else None
        work = request.args.get("work")
        return _see(url_for("card", name=question.name, pile=pile, student=alias_of(student), alone=alone, work=work))

    def _question(self, name: str) -> DeskQuestion:
        if not self._answers.piles.get(name):
            abort(404, f"There is nothing to mark in {name}.")
        return self._answers.survey.questions[name]

    def _card(self, question: DeskQuestion) -> PileCard:
        pile = self._answers.piles[question.name].get(request.args.get("pile", ""))
        alias = request.args.get("student")
        student = next((one for one in pile.answers if alias in (None, alias_of(one))), None) if pile else None
        if pile is None or student is None:
            abort(409, "A regrade or a resubmission has changed this answer. Open the question again.")
        return PileCard(self._answers, question, pile, student, bool(request.args.get("alone")))

    def _viewer(self) -> Viewer:
        cookies = request.cookies
        hides_names = cookies["hide_names"] == "yes" if "hide_names" in cookies else self._hide_names
        return Viewer(unquote(cookies.get("marker", "")) or self._marker, hides_names, self._answers.survey.names)

    def _page(self, template: str, **values: Any) -> str:
        viewer = self._viewer()
        return _render(
            template,
            survey=self._answers.survey,
            viewer=viewer,
            last=self._answers.log.last_by(viewer.marker),
            republisher=self._republisher,
            here=request.full_path.lstrip("/"),
            url_for=url_for,
            alias_of=alias_of,
            **values,
        )


def _render(template: str, **values: Any) -> str:
    return environment(Path(__file__).with_name("templates")).get_template(template).render(values)


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _see(address: str) -> Response:
    return redirect(address, 303)


def _back() -> Response:
    """Return to the page that a form was on. The form names it from the desk's root, so it can't lead elsewhere."""
    return _see(f"{request.script_root}/{one_line(request.form.get('back', ''))}")


def _back_to_card(name: str) -> Response:
    return _see(f"{url_for('card', name=name)}?{request.query_string.decode()}")


def _number(typed: str, least: float, most: float) -> float:
    text = typed.strip().replace("−", "-")
    size = number(text.removeprefix("-"))
    if size is None or not least <= (value := -size if text.startswith("-") else size) <= most:
        abort(400, f"{typed!r} is not a number from {least:g} to {most:g}.")
    return value
