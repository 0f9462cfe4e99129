"""The answer to each request. No part of a request ever becomes a file's name."""

from __future__ import annotations

from hmac import compare_digest
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tracker.web.feed import Feed

MOST_REQUEST_BYTES = 8192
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


class Site:
    def __init__(self, feed: Feed, secret: str) -> None:
        self._feed, self._secret = feed, secret.encode()
        page = (
            path for path in Path(__file__).with_name("page").iterdir() if path.suffix in _TYPES
        )
        self._files = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in page}
        self._files[""] = self._files.pop("index.html")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = self._answer(Request(scope))
        response.headers.update(_HEADERS)
        await response(scope, receive, send)

    def _answer(self, request: Request) -> Response:
        offered, slash, name = request.scope["path"].removeprefix("/").partition("/")
        if not compare_digest(offered.encode(errors="replace"), self._secret):
            return _refusal(HTTPStatus.NOT_FOUND)
        if request.method not in ("GET", "HEAD"):
            return _refusal(HTTPStatus.METHOD_NOT_ALLOWED)
        if _is_too_large(request):
            return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if not slash:
            return RedirectResponse(f"/{offered}/")
        if name == "events" and request.method == "GET":
            return StreamingResponse(self._feed.events(), media_type="text/event-stream")
        if name == "state.json" and self._feed.stale:
            return PlainTextResponse("Waiting for the GM's save", HTTPStatus.SERVICE_UNAVAILABLE)
        if name == "state.json":
            return Response(self._feed.text, media_type="application/json")
        if name in self._files:
            content, kind = self._files[name]
            return Response(content, media_type=kind)
        return _refusal(HTTPStatus.NOT_FOUND)


def _is_too_large(request: Request) -> bool:
    """Return whether a request is over the size limit or has a body, which nothing here takes."""
    headers, scope = request.headers, request.scope
    size = (
        len(scope["path"])
        + len(scope["query_string"])
        + sum(len(key) + len(text) for key, text in headers.raw)
    )
    has_body = headers.get("content-length", "0") != "0" or "transfer-encoding" in headers
    return has_body or size > MOST_REQUEST_BYTES


def _refusal(status: HTTPStatus) -> Response:
    return PlainTextResponse(status.phrase, status)
