"""Preparing a fight, and reading a crowded one, by keys alone."""

from collections import Counter

import pytest

from tests.screen import Screen
from tests.tables import people
from tracker.table import importing, saves
from tracker.ui import themes

SHIP = "wrEngine⏎sKaJLdLrHelm⏎sJdJrCannon⏎sHdHrLife support⏎KdJHa⎋"
HEROES = (
    "AKara⏎⏎⏎mar⏎2 3 0 0 1⏎bla⏎kni⏎gre⏎⏎"
    "ADax⏎⏎sil⏎eng⏎3 2 3⏎swo⏎tool⏎⏎"
    "AMirrim⏎⏎ten⏎sci⏎1 1 0 1 3⏎las⏎med⏎⏎"
    "AOru⏎⏎zoa⏎pil⏎2 2 1 3⏎bla⏎kni⏎⏎"
)
FOES = "aVoid⇥x5⏎aCorsair⇥⏎"
PLACING = "wLLPHH⇥P⎋"


def example(tmp_path, rules, size=(80, 24)):
    return Screen(saves.begin(tmp_path, importing.begin_from(saves.example(rules), 4, rules)), size)


def test_a_boarding_action_is_prepared_in_under_450_keys():
    keys = "nBoarding⏎↓⏎⏎" + SHIP + HEROES + FOES + PLACING + " map save Raven⏎n"
    screen = Screen().press(keys)
    fight, everyone = screen.table.fight(), people(screen.table)
    kinds = Counter(one.kind for one in fight.features())
    assert kinds == {"module": 4, "door": 4, "airlock": 2, "battlestation": 3}
    assert Counter(one["side"] for one in everyone.values()) == {"party": 4, "foes": 6}
    dax = everyone["Dax"]
    assert (dax["species"], dax["profession"], dax["engineering"], dax["held"]) == (
        "silicoid",
        "engineering",
        3,
        ["sword"],
    )
    rooms = {
        square: one.name
        for one in fight.features()
        if one.kind == "module"
        for square in one.squares
    }
    assert len({who.at for who in fight.everyone}) == 10
    assert {(who.side, rooms[who.at]) for who in fight.everyone} == {
        ("foes", "Helm"),
        ("party", "Engine"),
    }
    assert fight.running
    assert "," not in keys
    assert len(keys) == 248  # the figure in the manual; the target is under 450
    screen.close()


def test_a_pasted_map_is_drawn_at_the_cursor(new_table):
    screen = Screen(new_table()).press("w")
    screen.paste("#####\n#   +\n#####")
    assert len(screen.table.state.walls) == 11
    assert [one.kind for one in screen.table.fight().features()] == ["door"]
    assert not screen.press("u").table.state.walls


@pytest.mark.parametrize("rules", ["freeform", "battle-moves", "momentum", "gladiator"])
def test_the_builder_adds_someone_in_every_system(new_table, rules):
    screen = Screen(new_table(rules=rules)).press('AO\'Hara "Red"⏎')
    for _ in range(6):
        if not screen.table.state.combatants:
            screen.press("⏎")
    [(name, one)] = people(screen.table).items()
    assert (name, one["pc"]) == ('O\'Hara "Red"', True)


def test_the_builder_refuses_a_bad_number_and_goes_back(new_table):
    screen = Screen(new_table(rules="battlestations")).press("AKara⏎⏎⏎⏎x⏎").shows("athletics")
    screen.press("⌫⌫").shows("Profession\\?")
    assert not screen.table.state.combatants


def test_the_edit_form_uses_words_and_completes_gear(new_table):
    screen = (
        Screen(new_table("add Kara pc", rules="battlestations"), (120, 36))
        .press("e")
        .shows("Player character")
    )
    form = screen.router.modes[-1]
    screen.press("↓" * (list(form.texts).index("held") - form.chosen) + "bla⇥⏎")
    assert people(screen.table)["Kara"]["held"] == ["blaster"]


def test_a_crowd_folds_its_fallen_and_its_untouched_copies(new_table):
    table = new_table(
        "add Kara 9 pc init=20",
        "add Rat 3 x12 init=5",
        "add Bat 2 x7 init=1",
        "start",
        "damage Bat* 5",
        "damage Rat12 1",
    )
    Screen(table).shows("Rat ×10").shows("Rat 12").shows("7 down").press(
        " status Rat* prone⏎"
    ).shows("Rat ×10.*prone")


def test_the_map_takes_the_screen_with_its_coordinates_and_names(tmp_path):
    screen = example(tmp_path, "battlestations").press("M").shows("Bridge").shows(r"0 +1 +2 +3")
    assert "Initiative" not in screen.text
    screen.press("M").shows("Initiative").close()


def test_aiming_names_the_friends_in_the_blast(new_table):
    table = new_table(
        "add Kara pc held=grenade at=0,0",
        "add Dax pc at=5,1",
        "add Orc at=5,0",
        "start",
        rules="battlestations",
    )
    Screen(table).press(" throw-g⏎").shows("FRIENDS: Dax +catches Orc")


def test_moving_marks_where_one_can_attack_and_be_attacked(new_table):
    table = new_table(
        "add Kara pc held=knife at=0,0",
        "add Orc held=blaster at=4,0",
        "start",
        rules="battlestations",
    )
    Screen(table, (120, 36)).press("m").shows(r"\+! *Or *\+!").shows("can attack Orc")


def test_f_offers_what_someone_out_of_reach_is_likely_to_do(tmp_path):
    screen = example(tmp_path, "battlestations").press("nf").shows("[Dd]raw.*sword").shows("Move")
    screen.close()


def test_v_reveals_a_hidden_actor_and_a_hidden_hero_is_announced(new_table):
    screen = Screen(new_table("add Spy 5 init=9 hidden=on", "add Kara 9 pc init=1", "start")).press(
        "v"
    )
    assert not any(one["hidden"] for one in people(screen.table).values())
    screen.press(" hide Kara⏎").shows("HIDDEN: Kara")


def test_whoever_attacks_while_hidden_is_offered_for_revealing(new_table):
    screen = Screen(
        new_table("add Spy 5 init=9 hidden=on damage=1", "add Kara 9 pc init=1", "start")
    )
    screen.press("f⏎").shows("Reveal them").press("⏎")
    assert not people(screen.table)["Spy"]["hidden"]


def test_a_question_with_one_answer_is_not_asked(new_table):
    screen = Screen(new_table("add Kara 9", "status Kara prone")).press(" clear Kara⏎")
    assert people(screen.table)["Kara"]["statuses"] == []


def test_the_wheel_scrolls_the_pane_under_the_pointer(new_table):
    screen = Screen(new_table("add A 9", "add B 9", *(f"note line {n}." for n in range(40))))
    selected = screen.model.selection.id
    screen.turn_wheel("line 39.", -40).shows("line 0\\.")
    assert screen.model.selection.id == selected


def test_help_lists_species_and_gear(new_table):
    Screen(new_table(rules="battlestations")).press("?⇥⇥⇥⇥⇥").shows("silicoid").shows(
        "2d6-1 damage"
    )


def test_textuals_themes_are_offered_beside_ours():
    assert {"dark", "nord", "gruvbox"} <= set(themes.names())
    for name in themes.names():
        loaded, fault = themes.load(name)
        assert (loaded.name, fault) == (name, "")
