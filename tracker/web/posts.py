"""Reading what a page posts: a little JSON, from this site's own pages only."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from starlette.requests import ClientDisconnect, Request

from tracker.web.limits import MOST_BODY_BYTES, REQUEST_SECONDS


class BadRequest(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        self.status, self.reason = status, reason


async def posted(request: Request, fields: Mapping[str, type]) -> dict[str, Any]:
    """Return the body, which must have each of these fields with its type."""
    headers = request.headers
    own_origin = f"http://{headers.get('host')}"
    is_foreign = headers.get("sec-fetch-site", "same-origin") != "same-origin"
    if is_foreign or headers.get("origin", own_origin) != own_origin:
        raise BadRequest(HTTPStatus.FORBIDDEN, "Only this site's own pages may send that.")
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise BadRequest(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
    try:
        body = json.loads(await asyncio.wait_for(_body(request), REQUEST_SECONDS))
    except (TimeoutError, ClientDisconnect):
        raise BadRequest(HTTPStatus.REQUEST_TIMEOUT, "The request did not arrive whole.") from None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict) or any(type(body.get(key)) is not fields[key] for key in fields):
        raise BadRequest(HTTPStatus.BAD_REQUEST, f"Send JSON with {' and '.join(fields)}.")
    return body


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BODY_BYTES:
            reason = f"A request is at most {MOST_BODY_BYTES:,} bytes."
            raise BadRequest(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    return body
