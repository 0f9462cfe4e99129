"""The links in an Obsidian note, which people put wherever a name goes."""

from __future__ import annotations

import re

_WIKI = re.compile(r"\[\[([^\[\]]{1,300})\]\]")
_MARKDOWN = re.compile(r"\[([^\[\]]{1,300})\]\([^()]{0,300}\)")


def link_target(inner: str) -> str:
    """The note that `Beasts/Wolf.md#Pack|Wolves` leads to: Wolf."""
    path, _, heading = inner.partition("|")[0].rstrip("\\").partition("#")
    return re.split(r"[/\\]", path)[-1].removesuffix(".md").strip() or heading.strip()


def link_text(inner: str) -> str:
    return inner.partition("|")[2].strip() or link_target(inner)


def without_links(text: str) -> str:
    return _MARKDOWN.sub(r"\1", _WIKI.sub(lambda found: link_text(found[1]), text))


def linked_note(text: str) -> str:
    """Where the text leads, if it is one link and no more."""
    found = _WIKI.fullmatch(text)
    return link_target(found[1]) if found else ""
