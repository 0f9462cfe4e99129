"""Opening whatever a command's result calls for: its question, its follow-ups, or its report."""

from __future__ import annotations

from functools import partial
from typing import Any

from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import Question
from tracker.engine.step import Done, StepResult
from tracker.model.facts import FightEnd
from tracker.table.views import offers
from tracker.table.views.choices import Choice
from tracker.ui.fight.view_model import Attempt, FightModel
from tracker.ui.prompts.cue import CueOffer
from tracker.ui.prompts.dialogs import Menu
from tracker.ui.prompts.palette import Palette
from tracker.ui.text import paragraphs

_LONGEST_MESSAGE = 160
NOTICES = ("warning", "trigger", "goal done", "goal failed")
_AFTER_THE_RECAP = "In the palette, party keeps the party, and export writes all this as Markdown."


def present(model: FightModel, attempt: Attempt, result: StepResult, before: Fight) -> None:
    notices = []
    if isinstance(result, Question):
        _ask(model, attempt, result)
    elif isinstance(result, Done):
        model.router.close_prompts()
        notices = [line.text for line in result.log if line.kind in NOTICES]
        if result.recorded:
            _go_on_from(model, result, before)
        else:
            _report(model, attempt.line, result)
    if notices := notices + model.table.take_notices():
        model.router.say(" · ".join(notices), "$warn")


def _ask(model: FightModel, attempt: Attempt, question: Question) -> None:
    # The first frame asks nothing, so the launch need not wait for these.
    from tracker.ui.prompts.cursor import PickSquare
    from tracker.ui.prompts.questions import AskCommand, AskDice, AskInSecret, AskList

    is_on_the_map = question.squares is not None and model.table.rules.base.field_unit
    in_words = (
        AskCommand if question.wants_command else AskInSecret if question.is_secret else AskList
    )
    asking = AskDice if question.dice else PickSquare if is_on_the_map else in_words
    model.router.open(asking(model, attempt, question))


def _go_on_from(model: FightModel, done: Done, before: Fight) -> None:
    if any(isinstance(fact, FightEnd) for fact in done.facts):
        show_recap(model)
        return
    if cues := [cue for cue in done.cues if not cue.at_once]:
        model.router.open(CueOffer(model, cues))
    if set(offers.follow_ups(model.fight)) - set(offers.follow_ups(before)):
        model.router.open(Palette(model, earned=done.log))


def _report(model: FightModel, title: str, done: Done) -> None:
    router, texts = model.router, [line.text for line in done.log]
    if "forecast" in done.report:
        from tracker.ui.screens.forecast import ForecastScreen

        router.open(ForecastScreen(router, model.table.state))
    elif address := done.report.get("address"):
        from tracker.ui.screens.pages import PagesScreen
        from tracker.ui.screens.qr_code import qr_lines

        about = "This is one player's private address. Show it to them alone."
        router.open(PagesScreen(router, {title: partial(qr_lines, str(address), about)}))
    elif branches := done.report.get("branches"):
        _offer_branches(model, branches)
    elif len(texts) == 1 and len(texts[0]) <= _LONGEST_MESSAGE:
        router.say(texts[0])
    else:
        from tracker.ui.screens.pages import PagesScreen

        router.open(PagesScreen(router, {title: partial(paragraphs, texts)}))


def _offer_branches(model: FightModel, described: Any) -> None:
    numbered = enumerate(described, 1)
    choices = [Choice(f"branches {place}", f"Branch {place}", text) for place, text in numbered]
    about = "Play that was undone and then cut off. The line you are on now becomes branch 1."
    model.router.open(Menu(model.router, "Branches", choices, model.run, about))


def show_recap(model: FightModel) -> None:
    from tracker.table.views.recap import recap
    from tracker.ui.screens.pages import PagesScreen
    from tracker.ui.screens.recap import recap_page

    summary = recap(model.fight, model.table.history)
    page = partial(recap_page, summary, advice=[_AFTER_THE_RECAP])
    model.router.open(PagesScreen(model.router, {"Recap": page}))
