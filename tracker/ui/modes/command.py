"""Carries one command from the line typed, through its questions, to its result."""

from __future__ import annotations

from functools import partial

from tracker.engine.state.questions import Question
from tracker.engine.step import Done, Refusal
from tracker.ui import offers
from tracker.ui.lines import paragraph
from tracker.ui.view_model import FightViewModel

_LONGEST_MESSAGE = 160


def run(model: FightViewModel, line: str, answers: dict[str, str] | None = None) -> str:
    """Returns the reason for a refusal, and then the modes are left as they were."""
    # The modes that a result may open all run commands themselves.
    from tracker.ui.modes.asking import ask

    answers = answers or {}
    owed = offers.follow_ups(model.fight)
    outcome = model.submit(line, answers)
    if isinstance(outcome, Question):
        ask(model, line, answers, outcome)
    elif isinstance(outcome, Done):
        model.router.back_to_base()
        _show_result(model, line, outcome, owed)
    if notices := model.table.notices:
        model.router.say(" ".join(notices), "warn")
        notices.clear()
    return outcome.reason if isinstance(outcome, Refusal) else ""


def run_or_say(model: FightViewModel, line: str) -> None:
    if reason := run(model, line):
        model.router.say(reason, "bad")


def _show_result(model: FightViewModel, line: str, done: Done, owed_before: list[str]) -> None:
    from tracker.ui.modes.palette import Palette

    router, texts = model.router, [event.text for event in done.log]
    if done.recorded:
        if any(event.kind == "end" for event in done.log):
            show_recap(model)
        elif set(offers.follow_ups(model.fight)) - set(owed_before):
            router.push(Palette(model, earned=done.log))
    elif len(texts) == 1 and len(texts[0]) <= _LONGEST_MESSAGE:
        router.say(texts[0])
    else:
        from tracker.ui.modes.dialogs import Pager

        router.push(
            Pager(
                router,
                {
                    line: lambda width: [
                        part for text in texts for part in paragraph(text, width, indent=4)
                    ]
                },
            )
        )


def show_recap(model: FightViewModel) -> None:
    from tracker.table.views.recap import recap
    from tracker.ui.modes.dialogs import Pager
    from tracker.ui.modes.pages import recap_page

    summary = recap(model.fight, model.table.history.log())
    model.router.push(Pager(model.router, {"Recap": partial(recap_page, summary)}))
