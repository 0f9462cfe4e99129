"""What the headers of a sheet mean, and which row holds them."""

from __future__ import annotations

import re

from tracker.model.text import fold
from tracker.storage.imports.figures import is_number

TITLE_ROWS = 50
_COLUMNS_SCANNED = 200
_SPELLINGS = {
    "name": "name names character charactername creature monster combatant",
    "hp": "hp hps hitpoints health currenthp currenthitpoints",
    "max_hp": "maxhp hpmax maxhitpoints maximumhp maximumhitpoints hpmaximum",
    "init": "init initiative",
    "init_bonus": "initbonus initiativebonus initmod initmodifier initiativemod initiativemodifier",
    "side": "side team faction",
    "pc": "pc ispc playercharacter",
    "player": "player isplayer",
    "count": "count qty quantity copies",
    "ac": "ac armorclass armourclass",
    "armour": "armor armour",
    "defence": "defense defence",
    "notes": "notes note comment comments",
}
_HEADERS = {
    spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()
}
# These vaguer spellings, best first, are used only if no column has a plain spelling of the key.
_SECOND_BEST = {
    "name": "characters charname pcname npcname monstername creaturename combatantname enemyname"
    " partymembername partymember partymembers membername member heroname hero heroes monsters"
    " creatures combatants enemy enemies participant participants unit who npcs pcs"
    " playercharacters playercharacter playername playernames players player npc pc",
    "hp": "hpcurrent hitpointscurrent currenthealth curhp currhp healthpoints hitpoint"
    " averagehp avghp",
    "max_hp": "maxhealth healthmax hitpointsmax hitpointsmaximum hitpointmaximum totalhp hptotal",
    "init": "initiativeroll initroll initiativescore initiativetotal ini",
    "pc": "pcnpc npcpc pcornpc playernpc",
    "player": "playername players playedby",
    "count": "numberappearing howmany",
}


def _squeezed(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header))


def _plain_key(header: str) -> str:
    """Return a header's key. Words in brackets are ignored unless they matter, as in `HP (max)`."""
    plain = re.sub(r"\(.*\)", "", header[:200])
    known = _HEADERS.get(_squeezed(header)) or _HEADERS.get(_squeezed(plain))
    return known or "_".join(re.findall(r"\w+", plain.lower()))


def keys_of(header: list[str]) -> list[str]:
    """Return the key of each column, which is empty where the column has no header."""
    keys = [_plain_key(cell) for cell in header]
    squeezed = [_squeezed(cell) for cell in header]
    for key, spellings in _SECOND_BEST.items():
        present = [spelling for spelling in spellings.split() if spelling in squeezed]
        if present and key not in keys:
            index = squeezed.index(present[0])
            keys[index], squeezed[index] = key, ""
    if "max_hp" in keys and "hp" not in keys:  # as hp, the column may hold dice
        keys[keys.index("max_hp")] = "hp"
    return keys


def header_score(cells: list[str], *, one_column: bool) -> int:
    """Score how much a row looks like the header: 0 if it cannot be, more for each known key."""
    cells = cells[:_COLUMNS_SCANNED]
    keys = keys_of(cells)
    if "name" not in keys:
        return 0
    place, known = keys.index("name"), len(_SPELLINGS.keys() & keys)
    is_plain = _plain_key(cells[place]) == "name"
    # A row with only a name key may be a title, or data such as `Orc,7,monster`.
    says_name = is_plain or _squeezed(cells[place]).endswith(("name", "names"))
    if known == 1 and (any(map(is_number, cells[:place])) or not (says_name or one_column)):
        return 0
    return 1000 * known + (500 if is_plain else 0) + len(cells)
