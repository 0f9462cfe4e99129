"""The help, the footer and the palette show what this fight needs now, and nothing else."""

import re

import pytest

from tests.gremlin import EVERY_RULESET
from tests.screen import Screen
from tracker.controls.groups import GROUP_OF, HOTKEY_OF
from tracker.controls.keymap import HOTKEYS

CAST = ("add Kara 12 pc init=9", "add Orc 9 init=1")


def listed(screen):
    return screen.router.modes[-1].choices


@pytest.mark.parametrize(
    ("lines", "keys", "title"),
    [
        (CAST, "?", "prepare a fight"),
        ((*CAST, "start"), "?", "run a fight"),
        (CAST, "w?", "draw a map"),
    ],
)
def test_help_opens_on_ten_keys_for_where_you_are(new_table, lines, keys, title):
    text = Screen(new_table(*lines)).press(keys).text
    block = re.search(rf"Ten keys {title} *\n(.*?)\n *\n", text, re.DOTALL)[1]
    assert len(block.splitlines()) == 10


def test_the_other_keys_are_all_in_the_help_under_headings(new_table):
    text = Screen(new_table(), (120, 120)).press("?⇥").shows("Hurt and heal").text
    assert [hotkey.name for hotkey in HOTKEYS if hotkey.does not in text] == []


def test_the_footer_follows_the_moment(new_table):
    screen = Screen(new_table())
    for keys, hint in [
        ("", "A build"),
        ("aKara 12 pc init=9⏎aOrc 9 init=1⏎", "n start"),
        ("n", "m move"),
        ("x", "esc unmark"),
        ("⎋n", "G play foes"),
        (" end⏎⎋", "R recap"),
    ]:
        assert hint not in screen.lines()[-1] or not keys
        assert hint in screen.press(keys).lines()[-1]


def test_the_palette_leads_with_what_fits_the_moment(new_table):
    screen = Screen(new_table(*CAST, rules="battlestations")).press(" ").shows("Prepare.*\n.*▸ Add")
    assert not {"Attack", "Grapple"} & {choice.label for choice in listed(screen)}
    screen.press("⎋n ").shows("Kara can.*\n.*▸ Attack")
    assert listed(screen)[-1].group == "Not possible now"
    screen.press("end⏎⎋ ").shows("After the fight.*\n.*▸ Recap")


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_the_palette_holds_all_that_a_key_does(new_table, rules):
    screen = Screen(new_table(*CAST, "start", rules=rules)).press(" ")
    shown = {choice.hotkey for choice in listed(screen)}
    assert [key.name for key in HOTKEYS if key.keys.split()[0] not in shown] == ["actions"]
    assert HOTKEY_OF.keys() - GROUP_OF.keys() == {"actions"}


@pytest.mark.parametrize(
    ("typed", "opens"),
    [
        ("dice", "Who rolls"),
        ("dice ", "Who rolls"),
        ("map editor", "Drawing"),
        ("help", "Ten keys"),
    ],
)
def test_a_row_for_a_key_does_what_the_key_does(new_table, typed, opens):
    Screen(new_table(*CAST)).press(f" {typed}⏎").shows(opens)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("door", {"Open", "Close", "Map editor"}),
        ("encounter", {"Import", "Export", "Home"}),
        ("monster", {"Add", "Library"}),
        ("condition", {"Status", "Clear"}),
        ("load encounter", {"Import"}),
    ],
)
def test_the_palette_knows_the_words_that_gms_use(new_table, typed, found):
    screen = Screen(new_table(*CAST, rules="d20")).press(f" {typed}")
    assert found <= {choice.label for choice in listed(screen)[:6]}


@pytest.mark.parametrize("rules", ["d20", "freeform", "momentum", "gladiator"])
def test_nothing_from_another_game_is_offered(new_table, rules):
    lines = (*CAST, "scene dice=ask", "place Kara 0,0", "start")
    screen, seen = Screen(new_table(*lines, rules=rules), (160, 400)), []
    openings = ["", "e", "w", "w?⇥", "wf", " feature ", " set Kara ", " house ", "r2d6⏎"]
    for keys in [*openings, *(f"?{'⇥' * page}" for page in range(6))]:
        seen.append(screen.press(keys).text)
        screen.press("⎋⎋⎋")
    seen += [
        row.in_full().detail if row.in_full else row.detail for row in listed(screen.press(" "))
    ]
    foreign = r"(?im)^.*\b(airlock|luck|battlestation|morale)\b.*$"
    assert [" ".join(found[0].split()) for found in re.finditer(foreign, "\n".join(seen))] == []


def test_morale_appears_once_it_is_in_use(new_table):
    screen = Screen(new_table(*CAST, "start", rules="d20"))
    assert "Morale" not in screen.text
    screen.press(" side foes morale=2⏎").shows("Morale .*foes ▰▰▱")


def test_the_builder_asks_about_gear_only_where_there_is_some(new_table):
    screen = Screen(new_table(rules="d20")).press("AKara⏎⏎⏎12⏎").shows("Kara .*12/12")
    assert len(screen.router.modes) == 1


def test_the_form_still_has_the_side_where_morale_is_unused(new_table):
    Screen(new_table(*CAST, rules="d20")).press("e").shows("Side +party")


@pytest.mark.parametrize(
    ("rules", "typed", "first"),
    [
        ("battlestations", "shoot", "Attack"),
        ("battlestations", "blaster", "Attack"),
        ("battlestations", "first aid", "Heal"),
        ("battlestations", "run", "Move"),
        ("battle-moves", "attack", "Open Fire"),
        ("battle-moves", "open", "Open Fire"),
        ("battle-moves", "take cover", "Hit the Deck"),
        ("battle-moves", "suppress", "Spend Hold"),
        ("momentum", "attack", "Cautious Strike"),
        ("momentum", "grab", "Grapple"),
        ("gladiator", "attack", "Light Strike"),
        ("gladiator", "parry", "Guard"),
        ("freeform", "poison", "Status"),
        ("freeform", "end fight", "End"),
    ],
)
def test_a_natural_word_finds_its_action_first(new_table, rules, typed, first):
    table = new_table("add Kara 12 pc init=9 held=blaster", CAST[1], "start", rules=rules)
    assert listed(Screen(table).press(f" {typed}"))[0].label == first
