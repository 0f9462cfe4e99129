"""The players' seats, as the GM meets them. Nothing here opens a prompt until the GM asks."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from textual.content import Content

from tracker.engine.state.command import Cue
from tracker.engine.step import Done
from tracker.language.spelling import spell
from tracker.model.errors import Refused
from tracker.storage import seat_secrets
from tracker.table.seats import Asked
from tracker.ui.fight.view_model import Attempt, FightModel
from tracker.ui.long_work import Job
from tracker.ui.prompts.questions import Asking
from tracker.ui.screens.results import NOTICES
from tracker.ui.text import DIM, HIGHLIGHT
from tracker.web import seat_requests
from tracker.web.child import PageServer
from tracker.web.limits import KNOCK_SECONDS
from tracker.web.messages import NOT_POSSIBLE, Reply, Request, Seating

_TURNED_AWAY = Reply(HTTPStatus.FORBIDDEN, "The GM has not let you in.")
_GM_IS_ANSWERING = Reply(HTTPStatus.CONFLICT, "The GM is answering this for you.")


class _Knock(NamedTuple):
    page: PageServer
    request: Request
    until: float


class Call(NamedTuple):
    """Something that waits for the GM, who takes it up with Enter or declines it with Escape."""

    text: str
    take_up: Callable[[], Awaitable[None]]
    decline: Callable[[], None] | None = None
    enter_does: str = "yes"


class SeatsOnScreen:
    def __init__(self, model: FightModel) -> None:
        self._model, self._router, self._seats = model, model.router, model.seats
        self._knocks: list[_Knock] = []
        self._cues: list[Cue] = []
        self._cues_were_for = model.table.state

    # What the seats are told

    @property
    def _gms_prompt(self) -> Asking | None:
        """Return the prompt for a roll or a choice in mid-command, if one is open."""
        top = self._router.modes[-1]
        return top if isinstance(top, Asking) and "@" in top.question.key else None

    def seating(self) -> Seating:
        prompt = self._gms_prompt
        return seat_requests.seating(
            self._seats, prompt.pending if prompt else None, takes_knocks=True
        )

    # What they ask

    async def hear(self, page: PageServer, request: Request) -> Reply | None:
        """Return the reply, or None if that must wait for the GM."""
        prompt = self._gms_prompt
        if request.kind == "knock":
            self._knocks.append(_Knock(page, request, time.monotonic() + KNOCK_SECONDS))
            return None
        if prompt and seat_requests.answered_by(request, [prompt.pending]):
            return await self._answer_for_the_gm(prompt, request.text)
        before, gms_own = self._model.fight, prompt.pending if prompt else None
        self._model.planner.stop()
        job = Job(partial(seat_requests.handle, self._seats, request, gms_own))
        handled = await self._router.work.wait_out(job)
        if handled.done:
            self._cues = [
                *(self._cues if self._cues_were_for is before.state else ()),
                *handled.done.cues,
            ]
            self._cues_were_for = self._model.table.state
            # The GM's next key may be meant for the selection as it is now.
            if len(self._router.modes) == 1 and not self._model.selection.is_browsing:
                self._model.selection.follow(before, self._model.fight)
                self._model.selection.leave_the_fallen(before, self._model.fight)
        if handled.news:
            self._say(handled.news, handled.done)
        return handled.reply

    async def _answer_for_the_gm(self, prompt: Asking, line: str) -> Reply:
        if prompt.holds_typing():
            return _GM_IS_ANSWERING
        try:
            answer = self._seats.reply_from(prompt.question, line)
        except Refused as refusal:
            return Reply(HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal))
        try:
            await prompt.answer(answer)
        except Refused as refusal:
            self._router.say(f"The seat's answer was refused: {refusal}", "$bad")
            return NOT_POSSIBLE
        return Reply()

    def _say(self, news: str, done: Done | None) -> None:
        notices = [line.text for line in (done.log if done else ()) if line.kind in NOTICES]
        notices += self._model.table.take_notices()
        is_plain = done and not notices
        self._router.say(" · ".join([news, *notices]), "$friend" if is_plain else "$warn")

    # What waits for the GM

    def knock(self) -> Call | None:
        fight, page, now = self._model.fight, self._router.page, time.monotonic()
        self._knocks = [
            knock
            for knock in self._knocks
            if knock.page is page and now < knock.until and fight.get(knock.request.hero)
        ]
        if not self._knocks:
            return None
        first = self._knocks[0].request
        name = fight.by_id(first.hero).name
        is_taken = name in seat_secrets.seats_in(self._model.table.path)
        wants = f"to take over {name}'s seat" if is_taken else f"to play {name}"
        text = f"The phone that shows {first.text} asks {wants}"
        return Call(text, partial(self._let_in, name), self._turn_away, "let them in")

    async def _let_in(self, name: str) -> None:
        secret = seat_secrets.give(self._model.table.path, name)
        page, request, _ = self._knocks.pop(0)
        page.reply(request, Reply(secret=secret))
        self._router.say(f"{name} has a seat. The command seat lists the seats, and takes one back")

    def _turn_away(self) -> None:
        page, request, _ = self._knocks.pop(0)
        page.reply(request, _TURNED_AWAY)

    def call(self) -> Call | None:
        """Return what most needs the GM. A question that holds up play comes before a knock."""
        waiting = sorted(self._seats.waiting, key=lambda asked: asked.can_be_taken_back)
        if waiting and not self._seats.is_for_a_seat(waiting[0].question):
            return Call(
                waiting[0].question.prompt, partial(self._take_over, waiting[0]), None, "answer"
            )
        if knock := self.knock():
            return knock
        if waiting:
            who = self._model.fight.get(waiting[0].question.who)
            text = f"Waiting for {who}'s seat to answer"
            return Call(text, partial(self._take_over, waiting[0]), None, "answer for them")
        if self._cues and self._cues_were_for is self._model.table.state:
            return Call(self._cues[0].prompt, self._take_the_cue, self._drop_the_cue)
        return None

    async def _take_over(self, asked: Asked) -> None:
        self._seats.set_aside(asked.sender)
        attempt = Attempt(asked.line, dict(asked.answers), sender=asked.sender)
        self._model.ask(attempt, asked.question)

    async def _take_the_cue(self) -> None:
        await self._model.run(spell(self._model.fight, self._cues.pop(0).command))
        self._cues_were_for = self._model.table.state

    def _drop_the_cue(self) -> None:
        del self._cues[0]

    def lines(self, width: int) -> list[Content]:
        """Return what goes above the status line."""
        if prompt := self._gms_prompt:
            who = self._model.fight.get(prompt.question.who)
            is_shared = self._seats.is_for_a_seat(prompt.question)
            return [Content.styled(f"{who}'s seat can answer this too", DIM)] * is_shared
        return call_lines(self.call(), width) if len(self._router.modes) == 1 else []


def call_lines(call: Call | None, width: int) -> list[Content]:
    if call is None:
        return []
    keys = f" enter: {call.enter_does}" + (" · esc: no" if call.decline else "")
    return Content.assemble((f" {call.text} ", HIGHLIGHT), keys).wrap(width)[:2]
