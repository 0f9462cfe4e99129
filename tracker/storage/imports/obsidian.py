"""The `encounter` blocks of the Obsidian Initiative Tracker."""

from __future__ import annotations

import re
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.imports.bundle import Bundle, Recruit

_OPENING = re.compile(r"([ \t>]*)(`{3,}|~{3,})[ \t]*encounter(-table)?[ \t]*", re.IGNORECASE)
_COUNT = re.compile(r"[0-9d+\-* ]*[0-9][0-9d+\-* ]*", re.IGNORECASE)
_IN_ORDER = ("hp", "ac", "init_bonus", "xp")
_FLAGS = {"hidden": ("hidden", "on"), "ally": ("side", "party"), "friendly": ("side", "party")}
_KEYS = {"mod": "init_bonus", "modifier": "init_bonus"}


def read(text: str, name: object) -> list[Bundle]:
    bundles = []
    blocks = _blocks(text)
    if sum(len(block) for _, block in blocks) > limits.YAML_BYTES:
        raise FileFault(f"{name}: its encounter blocks are over {limits.YAML_BYTES >> 10} KiB")
    for first_line, block in blocks:
        reader = _Block(name, first_line)
        bundles += [reader.encounter(node) for node in reader.documents(block)]
    if not bundles:
        raise FileFault(f"{name} has no encounter block with anybody in it")
    return bundles


def _blocks(text: str) -> list[tuple[int, str]]:
    """Each block with the number of its first line, less the indent or `>` of its fence."""
    blocks: list[tuple[int, list[str]]] = []
    fence = None
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        if fence is None:
            if fence := _OPENING.fullmatch(line):
                blocks.append((number + 1, []))
        elif line.lstrip(" \t>").startswith(fence[2]):
            fence = None
        else:
            blocks[-1][1].append(line.removeprefix(fence[1]).expandtabs(4))
    return [(first, "\n".join(lines)) for first, lines in blocks]


class _Block:
    def __init__(self, name: object, first_line: int) -> None:
        self.name, self.first_line = name, first_line

    def fault(self, mark: Any, text: str) -> FileFault:
        return FileFault(
            f"{self.name}, line {self.first_line + (mark.line if mark else 0)}: {text}"
        )

    def documents(self, text: str) -> list[Node]:
        """As nodes, which keep their lines and leave a creature called No as text."""
        try:
            depth = 0
            for event in yaml.parse(text, yaml.BaseLoader):
                depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
                    event, yaml.CollectionEndEvent
                )
                if isinstance(event, yaml.AliasEvent):
                    raise self.fault(event.start_mark, "YAML aliases (*name) are not read")
                if depth > limits.NESTING:
                    raise self.fault(event.start_mark, f"nested more than {limits.NESTING} deep")
            nodes = list(yaml.compose_all(text, yaml.BaseLoader))
        except yaml.YAMLError as error:
            problem = getattr(error, "problem", None) or getattr(error, "reason", "")
            raise self.fault(
                getattr(error, "problem_mark", None), f"not valid YAML: {problem}"
            ) from None
        return [node for node in nodes if node.value]

    def text(self, node: Node) -> str:
        if not isinstance(node, ScalarNode):
            raise self.fault(node.start_mark, "expected a plain value")
        return "" if node.value in ("~", "null") else str(node.value).strip()

    def mapping(self, node: Node) -> dict[str, Node]:
        if not isinstance(node, MappingNode):
            raise self.fault(node.start_mark, "expected keys such as name: and creatures:")
        pairs = {self.text(key).lower(): value for key, value in node.value}
        if len(pairs) < len(node.value):
            raise self.fault(node.start_mark, "a key is given twice")
        return pairs

    def encounter(self, node: Node) -> Bundle:
        pairs = self.mapping(node)
        bundle = Bundle(self.text(pairs.pop("name")) if "name" in pairs else "")
        if (creatures := pairs.pop("creatures", None)) and creatures.value:
            entries = creatures.value if isinstance(creatures, SequenceNode) else [creatures]
            bundle.recruits = [self.creature(entry) for entry in entries if entry.value]
        bundle.left_out = [f'"{key}"' for key in pairs]
        return bundle

    def creature(self, node: Node, copies: str = "1") -> Recruit:
        values: dict[str, Any]
        if isinstance(node, MappingNode):
            pairs = self.mapping(node)
            if count := next(filter(_COUNT.fullmatch, pairs), None):
                copies, inner = count, pairs.pop(count)
                if not pairs:
                    return self.creature(inner, copies)
            values = {_KEYS.get(key, key): self.text(value) for key, value in pairs.items()}
            kind = values.pop("creature", "")
            name = values.pop("name", "") or kind
            for flag in ("ally", "friendly"):
                if values.pop(flag, "").lower() in ("true", "yes", "on"):
                    values["side"] = "party"
        else:
            name, *rest = self.fields(node)
            values = dict(_FLAGS[one.lower()] for one in rest if one.lower() in _FLAGS)
            figures = [one for one in rest if one.lower() not in _FLAGS]
            if any(figures[len(_IN_ORDER) :]):
                raise self.fault(node.start_mark, f'"{figures[-1]}" is one value too many')
            values |= zip(_IN_ORDER, figures, strict=False)
        if not name:
            raise self.fault(node.start_mark, "a creature has no name")
        where = f"line {self.first_line + node.start_mark.line}"
        return Recruit(where, name, {key: value for key, value in values.items() if value}, copies)

    def fields(self, node: Node) -> list[str]:
        """`Name, 7, 15`, or the same as a list whose first entry may be [Creature, Shown name]."""
        if not isinstance(node, SequenceNode) or not node.value:
            return [part.strip() for part in self.text(node).split(",")]
        first, *rest = node.value
        while isinstance(first, SequenceNode) and first.value:
            first = first.value[-1]
        return [self.text(one) for one in (first, *rest)]
