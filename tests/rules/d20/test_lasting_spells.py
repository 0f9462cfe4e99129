"""Concentration, zones, and spells that are used again."""

from tests.rules.d20.cast import casting


def zones(story):
    return [feature["name"] for feature in story.json["features"]]


def test_a_new_spell_ends_the_one_that_was_concentrated_on():
    story = casting("cast hold-person Ana vs=2", "cast hold-person Bo vs=2")
    assert [list(story[name].statuses) for name in ("Ana", "Bo", "Mage")] == [
        [],
        ["paralyzed"],
        ["concentrating"],
    ]


def test_concentration_ends_once_it_holds_nobody():
    assert not casting("cast hold-person Ana vs=20")["Mage"].statuses
    story = casting("cast hideous-laughter Ana vs=2", "next", "next save=20")
    assert (list(story["Ana"].statuses), story["Mage"].statuses) == (["prone"], {})


def test_a_spell_runs_out():
    story = casting("cast bless Mage", *["next round"] * 9)
    assert "blessed" in story["Mage"].statuses
    assert not story.do("next round")["Mage"].statuses


def test_a_blessing_is_rolled_with_the_save():
    story = casting("cast bless Ana", "saving-throw Ana wis 12 5 negates roll=9 added=3")
    assert (story["Ana"].hp, story.modifiers) == (60, [(3, "blessed")])


def test_invisibility_gives_advantage_once():
    story = casting("cast invisibility Mage", "cast fire-bolt Bo roll=2,15 dmg=5")
    assert (story["Bo"].hp, story["Mage"].statuses) == (55, {})


def test_an_aura_follows_its_caster_and_acts_as_a_turn_begins():
    story = casting("add Imp 9 at=1,1 init=15", "cast spirit-guardians slot=4", "move 1,0", "next")
    assert story["Imp"].hp == 9
    assert story.do("next dmg=30 vs=2")["Ana"].hp == 30
    assert (
        story.account
        == "Mage catches Ana in the spirit guardians. Ana fails the Wis save and takes 30 damage."
    )
    assert story.do("next")["Bo"].hp == 60


def test_a_zone_acts_once_a_turn_on_whoever_enters():
    story = casting("cast spirit-guardians", "next", "move 3,0 dmg=10 vs=2", "move 4,0", "move 3,1")
    assert story["Ana"].hp == 50


def test_a_web_stops_whoever_walks_into_it():
    story = casting("cast web 4,4", "next", "move 4,6 vs=2")
    assert (story["Ana"].at[1], list(story["Ana"].statuses)) == (3, ["restrained"])


def test_thorns_cut_at_every_step():
    assert casting("cast spike-growth 4,7", "next", "move 4,5 dmg=2")["Ana"].hp == 54


def test_a_zone_goes_with_its_concentration_or_its_caster():
    story = casting("cast web 4,0", "next vs=2")
    assert zones(story) == ["web"]
    assert (zones(story.do("damage Mage 1 concentration=1")), story["Ana"].statuses) == ([], {})
    assert zones(casting("cast grease 4,0", "remove Mage")) == []


def test_with_no_map_a_zone_keeps_to_those_who_were_named():
    story = casting("cast moonbeam Ana,Bo", "clear Bo in", "next dmg=9 vs=2", "next", placed=False)
    assert (story["Ana"].hp, story["Bo"].hp) == (51, 60)
    assert not story.do("clear Mage concentrating")["Ana"].statuses


def test_a_spiritual_weapon_strikes_again_for_no_slot_at_its_own_level():
    story = casting(
        "cast spiritual-weapon Bo slot=4 roll=1",
        "next round",
        "cast spiritual-weapon Bo roll=15 dmg=16",
    )
    assert (story["Bo"].hp, story["Mage"].slots_left[:4]) == (41, [4, 3, 3, 2])
