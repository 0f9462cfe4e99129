"""The encounters of the Obsidian Initiative Tracker: YAML, in a block or inline."""

from __future__ import annotations

import re
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tracker import dice
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.figures import figure, given, is_number
from tracker.storage.imports.links import link_target, link_text, linked_note, without_links

# A count is a number or any dice. Dice that we cannot roll are refused by name, later.
_COUNT = re.compile(
    r"[d+\-* ]*[0-9][0-9d+\-* ]*|\(*[0-9]*d[0-9%f][\w!<>=%()]*(?: *[-+*/] *[\w()]+)*", re.IGNORECASE
)
# This matches `2 Wolf`, `2x Wolf`, `1d4:Wolf` and `2Wolf`, but not `4th Warden`.
_COUNTED = re.compile(
    r"([0-9]+|[0-9]*d[0-9]+(?: *[+-] *[0-9]+)?)(?: *: *| *[x×] +| +|(?=[A-Z][a-z]))([^\s,].*)"
)
# YAML would take the link in `- [[Wolf]], 7` for a list, and then fail at the comma.
_LEADING_LINK = re.compile(r"(?m)^( *- +(?:[0-9d+-]+: +)?)\[\[([^\[\],\n]+)\]\](?= *,)")
_IN_ORDER = ("hp", "ac", "init_bonus", "xp")
_ALLY = ("ally", "friend", "friendly")
_FLAGS = {"hidden": ("hidden", "on")} | dict.fromkeys(_ALLY, ("side", "party"))
_KEYS = {"mod": "init_bonus", "modifier": "init_bonus"}


def read(text: str, first_line: int) -> list[Bundle]:
    """Return the encounters in a block, which may hold several with `---` between them."""
    text = _LEADING_LINK.sub(lambda match: match[1] + link_text(match[2]), text)
    reader = _Reader(first_line)
    nodes = reader.documents(text)
    if reader.bundle.faults:
        return [reader.bundle]
    return [_Reader(first_line).encounter(node) for node in nodes]


def read_inline(text: str, line: int) -> Bundle:
    """Return an inline encounter, such as `2: Wolf, Rat`, which is a list without its brackets.

    A link's bar may be escaped, as it must be in a Markdown table.
    """
    reader = _Reader(line)
    for node in reader.documents("[" + text.replace("\\|", "|") + "]"):
        for entry in node.value if isinstance(node, SequenceNode) else [node]:
            if isinstance(entry, ScalarNode) and is_number(entry.value):
                reader.bundle.leave_out(f'"{entry.value}" in line {line}')
            else:
                reader.add(entry)
    return reader.bundle


def _text(node: Node) -> str:
    if (link := _link(node)) is not None:
        return f"[[{link}]]"
    if not isinstance(node, ScalarNode):
        raise Refused("expected a plain value")
    return "" if node.value in ("~", "null") else str(node.value).strip()


def _link(node: Node) -> str | None:
    """Return the text of a [[link]], which YAML reads as a list in a list; otherwise None."""
    for _ in range(2):
        if not isinstance(node, SequenceNode) or len(node.value) != 1:
            return None
        [node] = node.value
    return str(node.value) if isinstance(node, ScalarNode) else None


def _mapping(node: Node) -> dict[str, Node]:
    if not isinstance(node, MappingNode):
        raise Refused("expected keys such as name: and creatures:")
    pairs = {_text(key).lower(): value for key, value in node.value}
    if len(pairs) < len(node.value):
        raise Refused("a key is given twice")
    return pairs


def _named(where: str, creature: str, shown: str, values: dict[str, Any]) -> Recruit:
    if not (name := without_links(shown or creature)):
        raise Refused("a creature has no name")
    return Recruit(where, name, given(values), creature=linked_note(creature) or creature)


class _Reader:
    """A reader of one encounter. It uses YAML nodes, which know their lines and keep No as text."""

    def __init__(self, first_line: int) -> None:
        self.first_line, self.bundle = first_line, Bundle()

    def where(self, mark: Any) -> str:
        return f"line {self.first_line + (mark.line if mark else 0)}"

    def documents(self, text: str) -> list[Node]:
        try:
            depth = 0
            for event in yaml.parse(text, yaml.BaseLoader):
                depth += isinstance(event, yaml.CollectionStartEvent)
                depth -= isinstance(event, yaml.CollectionEndEvent)
                if isinstance(event, yaml.AliasEvent):
                    return self.give_up(event.start_mark, "YAML aliases (*name) are not read")
                if depth > limits.NESTING:
                    return self.give_up(event.start_mark, f"nested more than {limits.NESTING} deep")
            return [node for node in yaml.compose_all(text, yaml.BaseLoader) if node.value]
        except yaml.YAMLError as error:
            problem = getattr(error, "problem", None) or getattr(error, "reason", "")
            return self.give_up(getattr(error, "problem_mark", None), f"not valid YAML: {problem}")

    def give_up(self, mark: Any, reason: str) -> list[Node]:
        self.bundle.faults.append(f"{self.where(mark)}: {reason}")
        return []

    def encounter(self, node: Node) -> Bundle:
        with self.bundle.reading(self.where(node.start_mark)):
            pairs = _mapping(node)
            if "name" in pairs:
                self.bundle.title = without_links(_text(pairs.pop("name")))
            if creatures := pairs.pop("creatures", None):
                is_list = isinstance(creatures, SequenceNode) and _link(creatures) is None
                for entry in creatures.value if is_list else [creatures]:
                    self.add(entry)
            self.bundle.left_out += [f'"{key}"' for key in pairs]
        return self.bundle

    def add(self, node: Node) -> None:
        where = self.where(node.start_mark)
        with self.bundle.reading(where):
            recruit = self.counted(node, where)
            if recruit and re.fullmatch(r"0+|-[0-9]+", str(recruit.copies)):
                self.bundle.leave_out(f"{recruit.name} (a count of {recruit.copies})")
            elif recruit:
                self.bundle.recruits.append(recruit)

    def counted(self, node: Node, where: str) -> Recruit | None:
        """Return the recruit for an entry that may have a count, or None if the entry is blank."""
        if isinstance(node, ScalarNode) and (match := _COUNTED.fullmatch(_text(node))):
            return self.from_text(match[2], where)._replace(copies=match[1])
        pairs = _mapping(node) if isinstance(node, MappingNode) else {}
        count = next(filter(_COUNT.fullmatch, pairs), None)
        if count is None:
            return self.creature(node, where)
        inner = pairs.pop(count)
        if pairs and not inner.value:  # the keys are under the count, but not indented
            return self.from_keys(pairs, where)._replace(copies=count)
        if (recruit := self.creature(inner, where)) is None:
            return None
        return recruit._replace(copies=count, values=recruit.values | given(self.values(pairs)))

    def creature(self, node: Node, where: str) -> Recruit | None:
        if not node.value or (isinstance(node, ScalarNode) and not _text(node)):
            return None
        if isinstance(node, MappingNode):
            pairs = _mapping(node)
            if any(map(_COUNT.fullmatch, pairs)):
                return self.counted(node, where)
            return self.from_keys(pairs, where)
        if isinstance(node, ScalarNode):
            return self.from_text(_text(node), where)
        if _link(node) is not None:
            return _named(where, _text(node), "", {})
        return self.from_list(node.value, where)

    def from_text(self, text: str, where: str) -> Recruit:
        """Read an entry such as `Wolf, 7, 15, hidden`. A comma in brackets does not split it."""
        parts = re.findall(r"((?:\[\[[^\[\]]*\]\]|\([^()]*\)|[^,])*),", f"{text},")
        name, *rest = (part.strip() for part in parts)
        return _named(where, name, "", self.in_order(rest, where))

    def from_list(self, nodes: list[Node], where: str) -> Recruit:
        """Read an entry such as `[[Wolf, Fang], 7, 15]`, `[Wolf, 7, 15]` or `[Wolf, Fang]`."""
        first, *others = nodes
        rest = [_text(node) for node in others]
        if _link(first) is not None:
            return _named(where, _text(first), "", self.in_order(rest, where))
        shown = ""
        while isinstance(first, SequenceNode) and first.value:
            first, *names = first.value
            shown = _text(names[-1]) if names else shown
        if not shown and rest and rest[0].lower() not in _FLAGS and not _as_figure(rest[0]):
            shown, rest[0] = rest[0], ""  # the plugin counts the shown name as the place of the HP
        creature = _text(first)
        if "|" in creature and not creature.startswith("[["):
            creature, shown = link_target(creature), shown or link_text(creature)
        return _named(where, creature, shown, self.in_order(rest, where))

    def from_keys(self, pairs: dict[str, Node], where: str) -> Recruit:
        creature, shown = (
            _text(pairs.pop(key)) if key in pairs else "" for key in ("creature", "name")
        )
        return _named(where, creature, shown, self.values(pairs))

    def values(self, pairs: dict[str, Node]) -> dict[str, Any]:
        values = {}
        for written, node in pairs.items():
            key = _KEYS.get(written, written)
            if key == "init_bonus" and isinstance(node, SequenceNode) and node.value:
                node = node.value[0]  # there is a bonus for each turn in a round; we give one turn
            if key in _IN_ORDER:
                values[key] = figure(_text(node))
            elif not isinstance(node, ScalarNode):
                self.bundle.leave_out(f'"{written}"')
            elif key not in _ALLY:
                values[key] = _text(node)
            elif _text(node).lower() in ("true", "yes", "on"):
                values["side"] = "party"
        return values

    def in_order(self, words: list[str], where: str) -> dict[str, Any]:
        """Return the values given by position. Like the plugin, skip non-numbers, but say so."""
        values = dict(_FLAGS[word.lower()] for word in words if word.lower() in _FLAGS)
        for place, word in enumerate(word for word in words if word.lower() not in _FLAGS):
            if place < len(_IN_ORDER) and (number := _as_figure(word)):
                values[_IN_ORDER[place]] = number
            elif word:
                self.bundle.leave_out(f'"{word[:40]}" in {where}')
        return values


def _as_figure(word: str) -> str:
    """Return the word as a number or dice, or "" if it is neither."""
    number = figure(word)
    try:
        dice.parse(number)
    except dice.DiceError:
        return number if is_number(number) else ""
    return number
