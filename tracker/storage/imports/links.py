"""The links in an Obsidian note, which people put wherever a name goes."""

from __future__ import annotations

import re

_WIKI = re.compile(r"\[\[([^\[\]]{1,300})\]\]")
_MARKDOWN = re.compile(r"\[([^\[\]]{1,300})\]\([^()]{0,300}\)")


def link_target(inner: str) -> str:
    """Return the note that a link leads to: Wolf, for `Beasts/Wolf.md#Pack|Wolves`."""
    path, _, heading = inner.partition("|")[0].rstrip("\\").partition("#")
    return re.split(r"[/\\]", path)[-1].removesuffix(".md").strip() or heading.strip()


def link_text(inner: str) -> str:
    return inner.partition("|")[2].strip() or link_target(inner)


def without_links(text: str) -> str:
    return _MARKDOWN.sub(r"\1", _WIKI.sub(lambda match: link_text(match[1]), text))


def linked_note(text: str) -> str:
    """Return the note that the text leads to if the whole text is one link, or else ""."""
    match = _WIKI.fullmatch(text)
    return link_target(match[1]) if match else ""
