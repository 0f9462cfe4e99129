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


def test_a_zone_on_a_map_has_one_place():
    casting().refuses("cast cloudkill Ana,Bo", "aim it at a square or at one name")
    story = casting("add Cid 9 pc at=1,1 init=1", "cast spirit-guardians Cid")
    assert (zones(story), story["Cid"].statuses) == (["spirit guardians"], {})


def test_with_no_map_the_gm_puts_someone_into_a_zone():
    story = casting("cast spirit-guardians", 'status Ana "in the area" by=Mage', placed=False)
    assert story.do("next dmg=10 vs=2")["Ana"].hp == 50
    assert not story.do("clear Mage concentrating")["Ana"].statuses


def test_a_flaming_sphere_burns_only_whoever_it_rams():
    story = casting("cast flaming-sphere 1,3", "cast flaming-sphere 4,0 dmg=8 vs=2")
    assert (story["Ana"].hp, story["Bo"].hp) == (52, 60)


def test_a_hunters_mark_moves_for_nothing_only_once_its_prey_is_down():
    story = casting("cast hunters-mark Ana", "cast hunters-mark Bo")
    assert (story["Ana"].statuses, story["Mage"].values["slots_left"][0]) == ({}, 2)
    story.do("damage Bo 60", "cast hunters-mark Cy")
    assert "hunter's mark" not in story["Bo"].statuses
    assert ("hunter's mark" in story["Cy"].statuses, story["Mage"].values["slots_left"][0]) == (
        True,
        2,
    )


def test_the_spellbound_cannot_move_and_the_laughing_cannot_stand():
    casting("cast hypnotic-pattern 6,0 vs=1", "next").refuses("move 1,0", "cannot move")
    casting("cast hideous-laughter Ana vs=1", "next").refuses("stand", "laughing")


def test_a_phantasm_hurts_only_after_a_failed_save():
    story = casting("cast phantasmal-killer Ana vs=1", "next")
    assert story["Ana"].hp == 60
    assert story.do("next save=1 dmg=22")["Ana"].hp == 38
    assert casting("cast phantasmal-killer Ana vs=1", "next", "next save=20")["Ana"].hp == 60


def test_the_banished_are_out_of_reach():
    story = casting("cast banishment Ana vs=1", "cast fireball 5,0 dmg=10 vs=1")
    assert (story["Ana"].hp, story["Bo"].hp) == (60, 50)
    story.refuses("cast fire-bolt Ana", "banished")


def test_the_slowed_make_no_multiattack():
    story = casting("set Ana multiattack=2", "cast slow 6,0 vs=1", "next")
    story.refuses("multiattack Bo", "only one attack")
