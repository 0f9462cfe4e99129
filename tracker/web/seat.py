"""One seat, in the server: what it is shown, and which of its requests reach the tracker."""

from __future__ import annotations

import asyncio
import secrets
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.model.errors import Refused
from tracker.table.seats import moment_of
from tracker.table.views.hero import has_turns
from tracker.table.views.player_state import names_known
from tracker.table.views.seat_menu import menu
from tracker.table.views.seat_offers import offers_for
from tracker.table.views.snapshot import Json
from tracker.web import limits
from tracker.web.feed import Feed, Reading
from tracker.web.link import Link
from tracker.web.messages import NO_FIGHT, NOT_POSSIBLE, STALE, Reply, Request

_NOT_OFFERED = Reply(HTTPStatus.FORBIDDEN, "That is not something that you may do now.")


class _Offered(NamedTuple):
    name: str  # as the players know it
    commands: dict[str, Command]
    menu: list[Json]
    left: str = ""  # of their turn


@lru_cache(maxsize=16)
def _offered(reading: Reading, hero: str) -> _Offered:
    offers = offers_for(reading.fight, reading.history, hero)
    who, presentation = offers.known.get(hero), book_of(offers.known).system.presentation
    left = presentation.left_this_turn(who) if who and is_up(who) else ""
    return _Offered(names_known(reading.fight).get(hero, ""), offers.commands, menu(offers), left)


class _View(NamedTuple):
    json: Json
    reading: Reading
    hero: str  # an id, or "" if they are not in the fight
    commands: dict[str, Command]
    token: str  # of the question, if one is open


def is_up(who: Fighter) -> bool:
    """Say whether it is truly their turn. The players' JSON may show a stand-in for the unseen."""
    return who == who.fight.active and who.fight.running and has_turns(who.fight)


class Seat:
    def __init__(self, feed: Feed, link: Link) -> None:
        self._feed, self._link, self._acting = feed, link, asyncio.Lock()
        self.rate = limits.Rate(*limits.TAPS)
        self._step = secrets.randbelow(2**30)  # A page from before a restart is then stale.
        self._last_offer: object = None
        self._shown: Json = {}

    async def shown(self, name: str) -> Json:
        """Return `me.json` for the hero with this true name."""
        if not (self._acting.locked() and self._shown):  # In mid-request, the step is unsettled.
            self._shown = (await self._view(name)).json
        return self._shown

    async def _view(self, name: str) -> _View:
        while True:
            reading = self._feed.reading
            hero = next(
                (who for who in reading.fight.everyone if who.name == name and who.pc), None
            )
            nothing = _Offered(name, {}, [])
            offered = await asyncio.to_thread(_offered, reading, hero.id) if hero else nothing
            if reading is self._feed.reading:
                return self._view_of(reading, hero, offered._replace(name=offered.name or name))

    def _view_of(self, reading: Reading, hero: Fighter | None, offered: _Offered) -> _View:
        seating, key = self._link.seating, hero.id if hero else ""
        is_open = seating.save == str(reading.path) and not self._feed.stale
        question = dict(seating.questions.get(key, {})) if is_open else {}
        token = question.pop("token", "")
        if question or seating.is_held_up or not is_open:
            offered = offered._replace(commands={}, menu=[])
        lines = [*offered.commands, *(option["line"] for option in question.get("options", ()))]
        has_the_turn = hero is not None and is_up(hero)
        offer = lines, question and token, has_the_turn, reading.fight.state.passes
        self._step += offer != self._last_offer
        self._last_offer = offer
        if not is_open:
            notice = NO_FIGHT.reason
        elif hero is None:
            notice = f"{offered.name} is not in this fight."
        elif seating.is_held_up and not question:
            notice = "Waiting for someone else to answer a question."
        else:
            notice = seating.notices.get(key, "")
        json = {
            "name": offered.name,
            "step": self._step,
            "commands": lines,
            "question": question or None,
            "actions": offered.menu,
            "is_up": has_the_turn,
            "left": offered.left,
            "notice": notice,
        }
        return _View(json, reading, key, offered.commands, token)

    async def act(self, name: str, line: str, step: int) -> Reply:
        """One request is taken at a time, so the second of a double tap finds its step stale."""
        async with self._acting:
            reply = await self._pass_on(name, line, step)
        self._feed.any_change.send()
        return reply

    async def _pass_on(self, name: str, line: str, step: int) -> Reply:
        await self._feed.catch_up()
        view = await self._view(name)
        if step != self._step:
            return STALE
        if view.token:
            request = Request("answer", view.hero, line, view.token)
        elif line in view.commands:
            fight = view.reading.fight
            try:
                in_true_names = spell(fight, view.commands[line])
            except Refused:
                return NOT_POSSIBLE
            request = Request("command", view.hero, in_true_names, moment_of(fight.state))
        else:
            return _NOT_OFFERED
        reply = await self._link.ask(request)
        if not HTTPStatus.BAD_REQUEST <= reply.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            self._step += 1
        return reply
