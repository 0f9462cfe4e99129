"""The lines round the fight's panes: the header, morale, whose turn it is, and the footer."""

from __future__ import annotations

from collections.abc import Iterator

from textual.content import Content

from tracker.controls import key_help
from tracker.engine.mechanics import morale, turns
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import MOST_MORALE
from tracker.engine.state.fight import Fight
from tracker.missions.victory import is_decided, leads_to_the_next_scene, required_goals, winner
from tracker.model.state import PARTY
from tracker.narration.grammar import the_side
from tracker.table.views.sheet import hands
from tracker.ui.fight.planner import is_played_by_the_tracker
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import Hint
from tracker.ui.text import BLANK, DIM, HEADING, HIGHLIGHT, packed, spread

# The hotkeys for each moment, the most useful first. Each is called by its name, or as it is here.
_WITH_NOBODY = "add build import draw"
_WHILE_PREPARING = "next:start add build edit draw place undo"
_ON_A_PLAYERS_TURN = "fight:attack move next damage undo heal status"
_ON_A_FOES_TURN = "auto-npcs:play_foes auto:one_turn fight:attack next damage undo status"
_IN_A_CONVERSATION = "auto-npcs:enemy's_move fight:attack move undo damage heal status"
_ON_A_MARKERS_TURN = "next damage status undo heal"
_WITH_MARKS = "damage status blast heal mark"
_AFTER_THE_END = "recap home undo log"
_SAVED, _NOT_SAVED = (" ✓ saved", "$good"), (" ✗ not saved", "$bad bold")


def header(model: FightModel, fight: Fight, width: int) -> Content:
    page = model.router.page
    notes = [note for part in book_of(fight).presentations for note in part.headline(fight)]
    if page and (page.trouble or page.lan):
        notes.append("page stopped" if page.trouble else "page on the network")
    hidden = ", ".join(who.name for who in fight.state.combatants.values() if who.pc and who.hidden)
    situation = Content.assemble(
        (f" · {turns.clock(fight)} ", "$accent"),
        (f" HIDDEN: {hidden} " if hidden else "", "$bad bold reverse"),
        *((f"· {note} ", "$warn") for note in notes),
    )
    saved = Content.styled(*_NOT_SAVED if model.table.unsaved else _SAVED)
    name = Content.styled(fight.state.name, "bold")
    title = name + Content.styled(f" · {fight.rules.title}", DIM)
    room = width - situation.cell_length - saved.cell_length
    if title.cell_length > room:
        title = name.truncate(max(room, width // 3), ellipsis=True)
    return spread(title + situation, saved, width)


def morale_gauges(fight: Fight, width: int) -> Content:
    """Return a gauge for each side, if morale has a part in this fight."""
    if not morale.is_in_use(fight):
        return BLANK
    lines = packed(_gauges(fight, with_words=True), width - 8)
    lines = packed(_gauges(fight, with_words=False), 10 * width) if len(lines) > 1 else lines
    return Content.assemble(("Morale  ", "$text bold"), *lines) if lines else BLANK


def _gauges(fight: Fight, *, with_words: bool) -> Iterator[Content]:
    manned = {who.side for who in fight.state.combatants.values()}
    for side in morale.side_names(fight):
        if side in manned or fight.state.sides[side].values:
            level = morale.side_value(fight, side, morale.MORALE)
            pressure = morale.side_value(fight, side, morale.PRESSURE)
            style = "$good" if level >= 3 else "$warn" if level == 2 else "$bad"
            yield Content.assemble(
                (f"{side} ", "$friend" if side == PARTY else "$foe"),
                ("▰" * level, style),
                ("▱" * (MOST_MORALE - level), DIM),
                (f" {morale.WORDS[level]}" if with_words or not level else "", style),
                (f" {pressure:+}" if pressure else "", "$warn"),
            )


def _is_a_conversation(fight: Fight) -> bool:
    """Say whether there are no turns to pass. The enemy has some once every hero is out."""
    has_quick_moves = book_of(fight).system.presentation.quick_moves(fight)
    return bool(has_quick_moves and fight.active and fight.active.pc)


def _verdict(fight: Fight) -> str:
    if (side := winner(fight)) is None:
        return "No side can win now"
    return (
        f"Won by {the_side(side)}"
        if required_goals(fight)
        else f"Only {the_side(side)} still stand"
    )


def whose_turn(fight: Fight, palette_key: str) -> Content:
    if (actor := fight.active) is None:
        return BLANK
    if is_decided(fight):
        then = "goes on to the next scene" if leads_to_the_next_scene(fight) else "ends the fight"
        return Content.assemble((_verdict(fight), HEADING), f" · {palette_key}, then enter, {then}")
    if _is_a_conversation(fight):
        return Content.assemble(
            ("Any hero may move", HEADING), f" · {palette_key} lists their moves"
        )
    presentation = book_of(fight).system.presentation
    left = "" if actor.record.is_marker else presentation.left_this_turn(actor)
    following = turns.up_next(fight, fight.order)
    return Content.assemble(
        (f"▶ {actor}", HEADING),
        f" has {left} left" if left else "",
        (f" · next: {following}" if following else "", DIM),
        (f" · {hands(actor)}" if actor.held else "", DIM),
    )


def plan_lines(model: FightModel, width: int) -> list[Content]:
    plan, key = model.planner.plan, (f" {model.router.keymap.key_of('auto')} ", HIGHLIGHT)
    if plan is None:
        return [Content.assemble(key, (" …", DIM))]
    line = Content.assemble(key, (f" {plan.text}", "bold"))
    with_why = line + Content.styled(f" · {plan.why}", DIM)
    return [with_why] if with_why.cell_length <= width else line.wrap(width)[:2]


def footer(model: FightModel) -> list[Hint]:
    fight, key_of = model.fight, model.router.keymap.key_of
    if model.selection.marked:
        useful = _WITH_MARKS
    elif fight.active and fight.active.record.is_marker:
        useful = _ON_A_MARKERS_TURN
    elif _is_a_conversation(fight):
        useful = _IN_A_CONVERSATION
    elif fight.running:
        useful = _ON_A_FOES_TURN if is_played_by_the_tracker(fight) else _ON_A_PLAYERS_TURN
    elif fight.state.ended:
        useful = _AFTER_THE_END
    else:
        useful = _WHILE_PREPARING if fight.state.combatants else _WITH_NOBODY
    if enemy_fire := key_help.enemy_fire(fight):
        useful = useful.replace(
            "fight:attack", f"fight:{enemy_fire.name.lower().replace(' ', '_')}"
        )
    named = (entry.partition(":") for entry in f"actions {useful} help quit".split())
    hints = [(key_of(name), called.replace("_", " ") or name) for name, _, called in named]
    if model.selection.marked or model.map_is_big:
        hints.insert(1, ("esc", "unmark" if model.selection.marked else "back"))
    return hints
