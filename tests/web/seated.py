"""Helpers for tests of seats: with no server, and through `tracker run --serve`."""

import json
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.tables import TRACKER
from tracker.language.spelling import spell
from tracker.storage import seat_secrets
from tracker.table.seats import Seats, moment_of
from tracker.table.views.seat_offers import offers_for
from tracker.web.messages import Request
from tracker.web.seat_requests import handle, seating

# What the GM alone knows is spelt so that it cannot be shown by chance.
SECRETS = "SECRET|secret|7777|Harrow"
HIDING = (
    "add SECRET-Lurker 77777 x2 hidden side=secret-side at=4,4 init=15",
    "add Harrow 777777 alias=Ogre notes=SECRET cover=7777 at=2,5 slung=SECRET-wand",
    "status Harrow SECRET-curse hidden=on",
    "status Harrow dazed amount=7777 note=SECRET",
    "scene notes=SECRET",
)


def request_for(table, name, line, question=None):
    """Return what the server would pass on for this line of a seat's."""
    fight = table.fight()
    hero = fight.named(name).id
    if question:
        return Request("answer", hero, line, question["token"])
    command = offers_for(fight, table.history, hero).commands[line]
    return Request("command", hero, spell(fight, command), moment_of(fight.state))


class Seated:
    """A table at which every hero has a seat."""

    def __init__(self, table, *, can_ask_the_gm=False):
        self.table, self.seats = table, Seats(table, can_ask_the_gm=can_ask_the_gm)
        for who in table.fight().everyone:
            if who.pc:
                seat_secrets.give(table.path, who.name)

    def offers(self, name):
        fight = self.table.fight()
        return offers_for(fight, self.table.history, fight.named(name).id)

    def lines(self, name):
        return list(self.offers(name).commands)

    def question(self, name):
        return seating(self.seats).questions.get(self.table.fight().named(name).id)

    def send(self, name, line):
        return handle(self.seats, request_for(self.table, name, line, self.question(name)))


def fetch(address, path=None, method="GET", source="127.0.0.1", **how):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=30, source_address=(source, 0))
    own_path = parts.path + (f"?{parts.query}" if parts.query else "")
    connection.request(method, own_path if path is None else path, **how)
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


def post(address, body, headers=None, **how):
    headers = {"Content-Type": "application/json"} | (headers or {})
    data = body if isinstance(body, bytes) else json.dumps(body)
    return fetch(address, method="POST", body=data, headers=headers, **how)


class Phone:
    def __init__(self, address):
        self.address = address

    @property
    def me(self):
        return json.loads(fetch(self.address + "me.json").text)

    def send(self, line, step=None):
        step = self.me["step"] if step is None else step
        return post(self.address + "do", {"line": line, "step": step})


class Script:
    def __init__(self, process):
        self.process, self.address = process, process.stderr.readline().strip()

    def run(self, line):
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def seat(self, name):
        return Phone(self.run(f'seat "{name}"')["address"])


@contextmanager
def serving(save, *flags):
    words = [TRACKER, "run", str(save), "--json", "--keep-going", "--serve", "--port=0", *flags]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, **pipes, encoding="utf-8") as process:
        yield Script(process)
        _, errors = process.communicate(timeout=30)
    assert "Traceback" not in errors
    assert "fault in tracker" not in errors
