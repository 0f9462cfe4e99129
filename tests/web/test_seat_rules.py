"""What a seat is offered and asked, and what becomes of its commands. No server is involved."""

import json
import random
import re

import pytest
from attrs import evolve

from tests.gremlin import EVERY_RULESET, Gremlin, example_table
from tests.table.views.test_player_view import twisted
from tests.tables import people, play, recorded, refusal, said
from tests.web.seated import HIDING, SECRETS, Seated
from tracker.engine.state.fight import Fight
from tracker.model.facts import FromSeat
from tracker.storage import seat_secrets
from tracker.storage.paths import data_folder
from tracker.table.seats import moment_of
from tracker.table.views.seat_menu import menu
from tracker.table.views.seat_offers import offers_for
from tracker.web.messages import HELD_UP, NOT_POSSIBLE, STALE, Request
from tracker.web.seat_requests import handle, seating

GUN = "combat=2 held=blaster"


@pytest.fixture
def d20(new_table):
    heroes = "add Kara 20 pc init=15 at=0,0", "add Dax 20 pc init=10 at=0,2"
    orc = "add Orc 30 init=5 ac=17 at=1,0"
    return Seated(new_table(*heroes, orc, "weapon Kara sword +5 1d8+3", "start", rules="d20"))


def take_a_turn(seated, pick):
    """Send something from a random seat. Return all that the seats were shown, and the result."""
    heroes = [who.name for who in seated.table.fight().everyone if who.pc]
    asked = [(name, question) for name in heroes if (question := seated.question(name))]
    shown = [[question["prompt"], question["options"], question["so_far"]] for _, question in asked]
    if asked:
        name, question = asked[0]
        return shown, seated.send(name, pick(question["options"])["line"])
    menus = {name: menu(seated.offers(name)) for name in heroes}
    if not (able := [name for name in heroes if menus[name]]):
        return shown, None
    name = pick(able)
    return [*shown, menus], seated.send(name, pick(pick(menus[name])["ways"])["line"])


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_no_list_question_or_refusal_holds_a_secret_in_a_random_fight(tmp_path, rules):
    with example_table(tmp_path, rules, 3) as table:
        seated = Seated(play(table, *HIDING, "scene dice=players"))
        if rules == "d20":  # An opportunity attack would bring someone hidden out.
            play(table, "house opportunity_attacks=off")
        gremlin, pick, done = Gremlin(table, 3), random.Random(3).choice, 0
        for turn in range(90):
            if turn % 3 == 0 and not seated.seats.waiting:
                line = gremlin.line()
                if not re.match("set|rename|next-scene|add", line):  # These would reveal them.
                    gremlin.play(line)
            shown, handled = take_a_turn(seated, pick)
            assert not re.findall(SECRETS, json.dumps([shown, handled and handled.reply]))
            done += bool(handled and handled.done)
            if handled is None:  # The tracker would bring someone hidden out to attack.
                up = table.fight().active
                table.submit("next" if up and up.record.hidden else "auto")
        assert not (data_folder() / "faults.log").exists()
        assert done == len(recorded(table, FromSeat)) > 5


@pytest.mark.parametrize("rules", EVERY_RULESET[:7])
def test_what_is_offered_is_accepted_and_undone_exactly(tmp_path, rules):
    with example_table(tmp_path, rules, 4) as table:
        seated, pick = Seated(play(table, "scene fog=off")), random.Random(4).choice
        for who in table.fight().everyone:
            play(table, f'set "{who.name}" hidden=off')
        for _ in range(60):
            before, (_, handled) = table.state, take_a_turn(seated, pick)
            if handled is None or not table.fight().active.pc:
                table.submit("auto")
            elif handled.done:
                after = table.state
                assert (play(table, "undo").state, play(table, "redo").state) == (before, after)
            else:
                assert handled.reply.status == 200, handled.news


@pytest.mark.parametrize("rules", EVERY_RULESET[:7])
def test_the_offers_are_the_same_whatever_the_secrets_are(tmp_path, rules):
    with example_table(tmp_path, rules, 5) as table:
        play(table, "add Lurker 50 x2 hidden at=4,4 init=12")
        gremlin = Gremlin(table, 5)
        for _ in range(20):
            gremlin.play()
            state, up = table.state, table.fight().active
            hero = up if up and up.pc else next(who for who in table.fight().everyone if who.pc)
            changed = {
                key: evolve(twisted(who), held=who.held, slung=who.slung if who.is_ours else ())
                for key, who in state.combatants.items()
            }
            fights = table.fight(), Fight(evolve(state, combatants=changed), table.rules)
            first, second = (menu(offers_for(fight, table.history, hero.id)) for fight in fights)
            assert first == second


def test_a_seat_has_its_own_turn_and_no_other(d20):
    assert {"attack Orc", "move 0,1", "next"} <= set(d20.lines("Kara"))
    assert d20.lines("Dax") == []
    assert d20.send("Kara", "next").news == "From Kara's seat: next"
    assert d20.table.history[-1].log[0].text == "From Kara's seat:"
    assert (d20.lines("Kara"), "next" in d20.lines("Dax")) == ([], True)


def test_an_unseen_foes_turn_is_not_the_next_heros(d20):
    play(d20.table, "add Spy 5 hidden init=12", "next")
    assert d20.lines("Dax") == []


@pytest.mark.parametrize(
    "line",
    [
        *("damage Orc 9", "undo", "export", "seat Dax", "Dax: dodge", "Orc: attack Kara"),
        *("Kara: attack! Orc", "Kara: attack Orc mod=9", "Kara: attack Orc roll=20"),
        *("next round", "initiative Orc", "Kara: auto", "Kara: damage Orc 9"),
    ],
)
def test_the_tracker_itself_refuses_what_no_seat_is_offered(d20, line):
    before, kara = d20.table.state, d20.table.fight().named("Kara").id
    assert (
        handle(d20.seats, Request("command", kara, line, moment_of(before))).reply == NOT_POSSIBLE
    )
    assert d20.table.state is before


def test_a_tap_from_an_earlier_turn_does_nothing(d20):
    late = Request("command", d20.table.state.active, "Kara: dodge", moment_of(d20.table.state))
    play(d20.table, "next", "next", "next")
    assert handle(d20.seats, late).reply == STALE


def test_a_player_types_their_dice_and_is_told_no_number_of_the_foes(d20):
    play(d20.table, "scene dice=players")
    d20.send("Kara", "attack Orc")
    question = d20.question("Kara")
    assert (question["dice"]["sides"], question["so_far"]) == ([20], [])
    assert "17" not in json.dumps({**question, "token": ""})
    assert {d20.send("Kara", bad).reply.status for bad in ("21", "=30", "undo", "")} == {422}
    d20.send("Kara", "15")
    assert [option["line"] for option in d20.question("Kara")["options"]] == ["auto"]
    assert d20.send("Kara", "4").done
    assert people(d20.table)["Orc"]["hp"] == 23


def test_a_roll_can_be_cancelled_only_before_any_is_made(d20):
    play(d20.table, "scene dice=players")
    d20.send("Kara", "attack Orc")
    d20.send("Kara", "cancel")
    assert d20.question("Kara") is None
    d20.send("Kara", "attack Orc")
    d20.send("Kara", "19")
    assert d20.send("Kara", "cancel").reply.status == 422


def test_a_half_done_command_holds_up_the_seats_but_never_the_gm(d20):
    play(d20.table, "scene dice=players")
    d20.send("Kara", "attack Orc")
    d20.send("Kara", "19")
    dodge = Request("command", d20.table.state.active, "Kara: dodge", moment_of(d20.table.state))
    assert handle(d20.seats, dodge).reply == HELD_UP
    play(d20.table, "damage Orc 1")
    now = seating(d20.seats)
    assert (now.questions, now.is_held_up) == ({}, False)
    assert list(now.notices.values()) == ["The fight has moved on, so that was not done."]


def test_players_give_their_initiative_in_any_order(new_table):
    seated = Seated(new_table("add Kara 9 pc", "add Dax 9 pc", "scene dice=players", rules="d20"))
    assert seated.lines("Kara") == ["initiative"]
    for name, line in [("Kara", "initiative"), ("Dax", "initiative"), ("Dax", "7"), ("Kara", "18")]:
        assert seated.send(name, line).reply.status == 200
    assert [who["init"] for who in people(seated.table).values()] == [18, 7]
    assert seated.lines("Kara") == []
    assert "has an initiative already" in refusal(seated.table, "initiative Kara")


def test_a_guard_is_set_in_secret_and_the_foes_guard_without_the_gm(new_table):
    table = new_table(
        "house preset=recommended",
        "add Tul init=9",
        "add Nerva pc init=5",
        "start",
        rules="gladiator",
    )
    seated = Seated(play(table, "range Tul Nerva melee"), can_ask_the_gm=True)
    shown = [seated.send("Nerva", "guard low").news]
    play(table, "next")
    seated.send("Nerva", "next")
    assert seated.question("Nerva")["prompt"].startswith("Guards for Nerva")
    seated.send("Nerva", "high")
    shown.append(seated.send("Nerva", "done").news)
    shown += [f"{entry.line} {entry.full_log}" for entry in table.history.oldest_first()]
    assert "Nerva: high" in said(table, "show-guards")
    assert not re.search(r"\b(low|high)\b", " ".join(shown))


def test_whether_a_step_back_is_contested_is_for_the_other_hero_to_say(new_table):
    heroes = "add Tul pc init=9", "add Nerva pc side=rivals init=5"
    seated = Seated(new_table(*heroes, "start", "range Tul Nerva melee", rules="gladiator"))
    assert not [line for line in seated.lines("Tul") if "contest" in line]
    seated.send("Tul", "maneuver Nerva withdraw")
    assert seated.question("Tul") is None
    assert seated.question("Nerva")["prompt"] == "Tul would withdraw. Do you contest it?"
    assert seated.send("Nerva", "no").done


def test_a_foes_weapon_is_offered_only_once_it_has_been_used(new_table):
    fighters = "add Ila pc init=9 at=0,0", "add Tor init=5 at=1,0 held=axe slung=wand"
    seated = Seated(new_table(*fighters, "start", rules="momentum"))
    assert not [line for line in seated.lines("Ila") if line.startswith("disarm")]
    play(seated.table, "next", "cautious-strike Ila", "next")
    assert {line.split()[2] for line in seated.lines("Ila") if line.startswith("disarm")} == {"axe"}


def test_a_hero_may_go_first_in_battlestations_but_not_cut_in(new_table):
    heroes = f"add Kara pc at=0,0 {GUN}", f"add Dax pc at=0,1 {GUN}"
    seated = Seated(new_table(*heroes, "add Rat 99 at=4,0", "start", rules="battlestations"))
    assert ("attack Rat" in seated.lines("Dax"), "next" in seated.lines("Dax")) == (True, False)
    play(seated.table, "overwatch sight attack")
    assert seated.lines("Dax") == []
    play(seated.table, "next", "next")
    assert seated.lines("Kara") == []  # Her overwatch waits until the rules ask her.


def test_a_refusal_tells_the_gm_why_and_the_player_nothing(d20):
    play(d20.table, "add SECRET-Spy 5 hidden init=1 at=0,1")
    handled = d20.send("Kara", "move 0,1")
    assert (handled.reply, "SECRET-Spy" in handled.news) == (NOT_POSSIBLE, True)


def test_a_seat_outlasts_a_rename_a_save_as_and_the_next_scene(tmp_path):
    with example_table(tmp_path, "battlestations", 1) as table:
        first, secret = table.path, seat_secrets.give(table.path, "Kara")
        play(table, "rename Kara Karra", f'save-as "{tmp_path / "second"}"', "next-scene")
        assert seat_secrets.seats_in(table.path) == {"Karra": secret}
        assert said(table, "seat") == "Seated: Karra"
        play(table, "seat Karra none")
        assert seat_secrets.seats_in(table.path) == seat_secrets.seats_in(first) == {}


def test_a_seat_is_only_for_a_hero_and_needs_the_page(new_table):
    table = new_table("add Kara 9 pc", "add Orc 9")
    assert "not a player character" in refusal(table, "seat Orc")
    assert "needs the players' page" in refusal(table, "seat Kara")
    assert "has no seat" in refusal(table, "seat Kara none")
