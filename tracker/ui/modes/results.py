"""Opens what a command's outcome calls for: its question, its follow-ups, or its report."""

from __future__ import annotations

from functools import partial
from typing import Any

from tracker.engine.state.questions import Question
from tracker.engine.step import Done
from tracker.model.facts import FightEnd
from tracker.ui import offers
from tracker.ui.app_router import AppRouter
from tracker.ui.modes.cued import Cued
from tracker.ui.modes.dialogs import Menu, Pager
from tracker.ui.modes.palette import Palette
from tracker.ui.toolkit.lines import Line, paragraph
from tracker.ui.toolkit.lists import Row
from tracker.ui.view_model import Attempt, FightViewModel

_LONGEST_MESSAGE = 160


def present(model: FightViewModel, attempt: Attempt) -> None:
    outcome = attempt.outcome
    if isinstance(outcome, Question):
        _ask(model, attempt, outcome)
    elif isinstance(outcome, Done):
        model.router.back_to_base()
        if outcome.recorded:
            _go_on_from(model, outcome, attempt.owed_before)
        elif "forecast" in outcome.report:
            from tracker.ui.modes.forecast import ForecastPage

            model.router.push(ForecastPage(model.router, model.table.state))
        elif branches := outcome.report.get("branches"):
            _offer_branches(model, branches)
        else:
            _report(model.router, attempt.line, [line.text for line in outcome.log])
    warnings = (
        [line.text for line in outcome.log if line.kind in ("warning", "trigger")]
        if isinstance(outcome, Done)
        else []
    )
    if notices := [*warnings, *model.table.take_notices()]:
        model.router.say(" ".join(notices), "warn")


def _ask(model: FightViewModel, attempt: Attempt, question: Question) -> None:
    # The first frame asks nothing, so the launch need not wait for these.
    from tracker.ui.modes.asking import AskDice, AskList
    from tracker.ui.modes.composing import AskCommand
    from tracker.ui.modes.cursor import PickSquare

    on_grid = question.squares is not None and model.table.rules.base.field_unit
    listing = AskCommand if question.wants_command else AskList
    mode = AskDice if question.dice else PickSquare if on_grid else listing
    model.router.push(mode(model, attempt.line, attempt.answers, question))


def _go_on_from(model: FightViewModel, done: Done, owed_before: list[str]) -> None:
    if any(isinstance(fact, FightEnd) for fact in done.facts):
        show_recap(model)
        return
    if done.cues:
        model.router.push(Cued(model, done.cues))
    if set(offers.follow_ups(model.fight)) - set(owed_before):
        model.router.push(Palette(model, earned=done.log))


def _offer_branches(model: FightViewModel, described: Any) -> None:
    rows = [Row(str(place), f"Branch {place}", text) for place, text in enumerate(described, 1)]
    text = "Play that was undone and then cut off. The line you are on now becomes branch 1."
    model.router.push(
        Menu(
            model.router,
            "Branches",
            text,
            rows,
            lambda place: model.run_or_say(f"branches {place}"),
        )
    )


def _report(router: AppRouter, title: str, texts: list[str]) -> None:
    def page(width: int) -> list[Line]:
        return [line for text in texts for line in paragraph(text, width, indent=4)]

    if len(texts) == 1 and len(texts[0]) <= _LONGEST_MESSAGE:
        router.say(texts[0])
    else:
        router.push(Pager(router, {title: page}))


def show_recap(model: FightViewModel) -> None:
    from tracker.table.views.recap import recap
    from tracker.ui.modes.pages import recap_page

    summary = recap(model.fight, model.table.history)
    model.router.push(Pager(model.router, {"Recap": partial(recap_page, summary)}))
