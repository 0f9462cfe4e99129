"""The commands and their flags."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import NoReturn

from tracker import __version__, rules
from tracker.cli import screens, scripts
from tracker.model.errors import Refused
from tracker.model.text import clean


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(clean(message))


def _rules(text: str) -> str:
    name = rules.normal_name(text)
    try:
        rules.rulebook(name)
    except Refused as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None
    return name


def _seed(text: str) -> int:
    if not (text.removeprefix("-").isdecimal() and len(text) <= 18):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of up to 18 digits')
    return int(text)


def _percent(text: str) -> float:
    try:
        return float(text.removesuffix("%"))
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" is not a percentage, such as 2') from None


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 9 and int(text)):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f'"{text}" is not a port, from 0 to 65535')
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="tracker", description="A combat tracker. Alone, it opens the home screen.")
    saves_help = "the saves folder (else $TRACKER_SAVES, ./saves or your data folder)"
    top.add_argument("--saves", metavar="DIR", help=saves_help)
    top.add_argument("--version", action="version", version=f"tracker {__version__}")
    top.set_defaults(command=screens.home)
    commands = top.add_subparsers(metavar="COMMAND")
    rules_help = f"{', '.join(rules.REGISTRY)}; or two joined, as in {rules.SHOWCASE}"
    switches = {
        "--json": "print JSON",
        "--players": "only what the players may see",
        "--keep-going": "do not stop at a refusal",
        "--serve": "serve the players' page, with seats, while it runs",
        "--lan": "let the local network in, and not only this computer",
        "--new-address": "change the secret, so that earlier addresses stop working",
    }

    def add(
        name: str, command: Callable[[argparse.Namespace], int], summary: str, *takes: str
    ) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=command)
        subparser.add_argument("--saves", metavar="DIR", default=argparse.SUPPRESS, help=saves_help)
        for argument in takes:
            if argument == "file":
                subparser.add_argument("file", metavar="FILE", help="a path, or the name of a save")
            elif argument == "--rules":
                subparser.add_argument("--rules", type=_rules, help=rules_help)
            else:
                subparser.add_argument(argument, action="store_true", help=switches[argument])
        return subparser

    add("open", screens.open_file, "open a save, or start a prepared encounter", "file")
    demo = add("demo", screens.demo, "start a shipped example")
    demo.add_argument(
        "rules", metavar="RULES", nargs="?", type=_rules, default=rules.SHOWCASE, help=rules_help
    )
    new = add("new", scripts.new, "write a new save and exit", "file", "--rules")
    new.add_argument("--seed", type=_seed, metavar="N", help="the same seed rolls the same dice")
    new.add_argument("--from", dest="source", metavar="PATH", help="start as this file describes")
    run = add(
        "run",
        scripts.run,
        "apply table commands from standard input",
        "file",
        "--json",
        "--keep-going",
        "--serve",
        "--lan",
    )
    # Programs may have cut --saves this short, which --serve would make ambiguous.
    run.add_argument("--s", dest="saves", default=argparse.SUPPRESS, help=argparse.SUPPRESS)
    add("show", scripts.show, "print the state", "file", "--json", "--players")
    add("watch", screens.watch, "follow a fight as the players see it", "file")
    serve = add(
        "serve",
        scripts.serve,
        "serve the players' view as a web page",
        "file",
        "--lan",
        "--new-address",
    )
    for serving in (run, serve):
        serving.add_argument(
            "--port", type=_port, metavar="N", help="8765 unless given; 0 takes any free one"
        )
    serve.add_argument("--for-the-screen", action="store_true", help=argparse.SUPPRESS)
    add("export", scripts.export, "print the recap and the log as Markdown", "file", "--players")
    simulate = add(
        "simulate", scripts.simulate, "forecast a save or a prepared encounter", "file", "--json"
    )
    simulate.add_argument("--fights", type=_count, metavar="N", help="how many to play (1,000)")
    simulate.add_argument(
        "--margin", type=_percent, metavar="PERCENT", help="play until the margin is this small"
    )
    simulate.add_argument(
        "--seed", type=_seed, metavar="N", help="the same seed gives the same result"
    )
    simulate.add_argument(
        "--jobs", type=_count, metavar="N", help="how many processes (one a core)"
    )
    simulate.add_argument(
        "--vary", metavar="NAME=LOW..HIGH", help="a row for each number of copies"
    )
    add("list", scripts.list_saves, "list the saves, newest first", "--json")
    add("actions", scripts.actions, "print the action reference", "--rules", "--json")
    add("recover", scripts.recover, "restore a damaged save from its last good copy", "file")
    return top
