"""The `tracker serve` command, which is the only one that loads the web server."""

from __future__ import annotations

import socket
import sys
from argparse import Namespace
from pathlib import Path

from rich.console import Console

from tracker.model.errors import TrackerError
from tracker.web import address, server
from tracker.web.feed import Feed
from tracker.web.invitation import audience, qr_rows


def serve(path: Path, options: Namespace) -> int:
    feed = Feed(path)
    hosts = address.lan_hosts() if options.lan else [address.LOOPBACK]
    if not hosts:
        raise TrackerError("This computer is on no network, so there is none to serve")
    with _listener(options) as listener:
        port, secret = listener.getsockname()[1], address.secret(renew=options.new_address)
        first, *others = (f"http://{host}:{port}/{secret}/" for host in hosts)
        print(first, audience(lan=options.lan), *(f"Also at {url}" for url in others), sep="\n")
        if sys.stdout.isatty():
            Console(highlight=False).print("\n".join(qr_rows(first)), style="#000000 on #ffffff")
        print(
            "Ctrl+C stops it." if options.lan else "--lan lets phones in. Ctrl+C stops it.",
            flush=True,
        )
        server.serve(feed, listener, secret, with_seats=options.for_the_screen)
    return 0


def _listener(options: Namespace) -> socket.socket:
    try:
        return address.listen(options.port, lan=options.lan)
    except TrackerError:
        if options.port is not None or not options.for_the_screen:
            raise
        return address.listen(0, lan=options.lan)  # the screen has no --port, so any will do
