"""Where the page is: its port, its secret, and who can reach it."""

from __future__ import annotations

import errno
import os
import re
import secrets
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from tracker.model.errors import TrackerError
from tracker.storage import seat_secrets
from tracker.storage.files import why
from tracker.storage.paths import data_folder

USUAL_PORT = 8765
LOOPBACK = "127.0.0.1"
_SECRET = re.compile(r"[A-Za-z0-9_-]{22}")  # 128 bits


def secret(*, renew: bool = False) -> str:
    """Return the address's secret. It is stored, so that open pages still work after a restart."""
    path = data_folder() / "page-secret"
    with suppress(OSError, ValueError):
        if not renew and _SECRET.fullmatch(kept := path.read_text("utf-8-sig").strip()):
            return kept
    if renew:
        seat_secrets.withdraw_all()
    fresh = secrets.token_urlsafe(16)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(mode=0o600)
        path.write_text(fresh, "utf-8")
    except OSError as error:
        print(f"The address will change next time: {path}: {why(error)}", file=sys.stderr)
    return fresh


def listen(port: int | None, *, lan: bool) -> socket.socket:
    wanted = USUAL_PORT if port is None else port
    try:
        return socket.create_server(("" if lan else LOOPBACK, wanted))
    except OSError as error:
        reason = (
            "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        )
        raise TrackerError(
            f"Cannot serve on port {wanted}: {reason}. Choose another with --port"
        ) from None


def lan_hosts() -> list[str]:
    """Return this machine's addresses, those of a home network first. Nothing is contacted."""
    ips = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    hosts = (ip_address(ip) for ip in ips if isinstance(ip, str))
    usable = [str(host) for host in hosts if not (host.is_loopback or host.is_link_local)]
    return sorted(
        usable, key=lambda host: (not host.startswith("192.168."), not host.startswith("10."))
    )
