"""The answer to each request. No part of a request ever becomes a file's name."""

from __future__ import annotations

from collections.abc import AsyncIterator
from functools import partial
from hmac import compare_digest
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import (
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.types import Receive, Scope, Send

from tracker.storage import seat_secrets
from tracker.table import faults
from tracker.web.feed import Feed
from tracker.web.knocks import Knocks
from tracker.web.limits import MOST_HEADER_BYTES
from tracker.web.link import Link
from tracker.web.messages import Reply
from tracker.web.news import News
from tracker.web.posts import BadRequest, posted
from tracker.web.seat import Seat

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Connection": "close",  # one deadline then covers all that a visitor sends
}


class _Seated(NamedTuple):
    hero: str  # by name
    seat: Seat


class Site:
    def __init__(self, feed: Feed, secret: str, link: Link | None) -> None:
        """With no `link` to a tracker there are no seats, and the site only shows."""
        self._feed, self._secret, self._link = feed, secret, link
        self._news, self._knocks = News(feed, link), link and Knocks(feed, link)
        self._seats: dict[str, Seat] = {}  # by secret
        page = (
            path for path in Path(__file__).with_name("page").iterdir() if path.suffix in _TYPES
        )
        self._files = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in page}
        self._files[""] = self._files.pop("index.html")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._answer(Request(scope, receive))
        except BadRequest as bad:
            response = _as_json(Reply(bad.status, bad.reason))
        except Exception as error:  # Its words may name someone hidden, so they are not sent.
            faults.report_once(error, "a request for the players' page")
            response = _refusal(HTTPStatus.INTERNAL_SERVER_ERROR)
        response.headers.update(_HEADERS)
        await response(scope, receive, send)

    def _seated_at(self, offered: str) -> _Seated | None:
        if self._link is None:
            return None
        for hero, secret in seat_secrets.seats_in(self._feed.reading.path).items():
            if _is_same(offered, secret):
                return _Seated(hero, self._seats.setdefault(secret, Seat(self._feed, self._link)))
        return None

    async def _answer(self, request: Request) -> Response:
        offered, slash, name = request.scope["path"].removeprefix("/").partition("/")
        if name == "me.json":  # A script may ask the moment that its own command is saved.
            await self._feed.catch_up()
        seated = self._seated_at(offered)
        if not (seated or _is_same(offered, self._secret)):
            return _refusal(HTTPStatus.NOT_FOUND)
        if _header_bytes(request) > MOST_HEADER_BYTES:
            return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if request.method == "POST" and name == "do" and seated:
            return await self._do(request, seated)
        if request.method == "POST" and name == "knock" and self._knocks and not seated:
            body = await posted(request, {"hero": str, "code": int})
            return _as_json(await self._knocks.ask(_device(request), body["hero"], body["code"]))
        if request.method not in ("GET", "HEAD"):
            return _refusal(HTTPStatus.METHOD_NOT_ALLOWED)
        if _has_a_body(request):
            return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if not slash:
            return RedirectResponse(f"/{offered}/")
        if name == "news":
            return await self._latest_news(request, offered, seated)
        if name == "me.json" and seated:
            return JSONResponse(await seated.seat.shown(seated.hero))
        return self._for_anyone(request, name, offered)

    def _for_anyone(self, request: Request, name: str, offered: str) -> Response:
        if name == "events" and request.method == "GET":
            return StreamingResponse(self._events(offered), media_type="text/event-stream")
        if name == "state.json" and self._feed.stale:
            return PlainTextResponse("Waiting for the GM's save", HTTPStatus.SERVICE_UNAVAILABLE)
        if name == "state.json":
            return Response(self._feed.reading.text, media_type="application/json")
        if name in self._files:
            content, kind = self._files[name]
            return Response(content, media_type=kind)
        return _refusal(HTTPStatus.NOT_FOUND)

    async def _events(self, offered: str) -> AsyncIterator[str]:
        """A seat's stream ends when the seat is taken back."""
        async for event in self._feed.events():
            if not (_is_same(offered, self._secret) or self._seated_at(offered)):
                return
            yield event

    async def _latest_news(
        self, request: Request, offered: str, seated: _Seated | None
    ) -> Response:
        query = request.query_params
        me = (
            partial(seated.seat.shown, seated.hero)
            if seated
            else partial(self._news.for_an_onlooker, query.get("me", ""))
        )
        news = await self._news.after(query.get("after", ""), _device(request), me)
        if seated and not self._seated_at(offered):
            return _refusal(HTTPStatus.NOT_FOUND)
        if news is None:
            return Response(status_code=HTTPStatus.NO_CONTENT)
        return Response(news, media_type="application/json")

    async def _do(self, request: Request, seated: _Seated) -> Response:
        if not seated.seat.rate.allows_another():
            raise BadRequest(HTTPStatus.TOO_MANY_REQUESTS, "That is too fast. Wait a moment.")
        body = await posted(request, {"line": str, "step": int})
        return _as_json(await seated.seat.act(seated.hero, body["line"], body["step"]))


def _is_same(offered: str, secret: str) -> bool:
    return compare_digest(offered.encode(errors="replace"), secret.encode())


def _device(request: Request) -> str:
    return request.client.host if request.client else ""


def _header_bytes(request: Request) -> int:
    headers = sum(len(key) + len(text) for key, text in request.headers.raw)
    return len(request.scope["path"]) + len(request.scope["query_string"]) + headers


def _has_a_body(request: Request) -> bool:
    headers = request.headers
    return headers.get("content-length", "0") != "0" or "transfer-encoding" in headers


def _as_json(reply: Reply) -> Response:
    if reply.status != HTTPStatus.OK:
        return JSONResponse({"ok": False, "reason": reply.reason}, reply.status)
    return JSONResponse({"ok": True} | ({"address": f"/{reply.secret}/"} if reply.secret else {}))


def _refusal(status: HTTPStatus) -> Response:
    return PlainTextResponse(status.phrase, status)
