"""Seats as the GM meets them. A stand-in for the page's process keeps what it is sent."""

import pytest

from tests.screen import Screen
from tests.tables import people, play, recorded
from tests.web.seated import request_for
from tracker.model.facts import FromSeat
from tracker.storage import seat_secrets
from tracker.web.messages import NO_FIGHT, Request, Seating


class Page:
    lan, trouble, root = False, "", "http://127.0.0.1:1/"
    address = f"{root}{'a' * 22}/"

    def __init__(self, save):
        self.save, self.seating, self.replies = save, Seating(), []

    def publish(self, seating):
        self.seating = seating or Seating()

    def reply(self, request, reply):
        self.replies.append(reply)

    def stop(self):
        self.address = ""


class Room:
    def __init__(self, table, *seated):
        self.table, self.screen, self.page = table, Screen(table), Page(table.path)
        self.screen.router.page = self.page
        for name in seated:
            seat_secrets.give(table.path, name)

    def hear(self, request):
        self.screen.router.queue_request(self.page, request)
        self.screen.burst([])

    def question(self, name):
        return self.page.seating.questions.get(self.table.fight().named(name).id)

    def send(self, name, line):
        self.hear(request_for(self.table, name, line, self.question(name)))
        return self.page.replies[-1].status

    def knock(self, name):
        self.hear(Request("knock", self.table.fight().named(name).id, "47"))


@pytest.fixture
def room(new_table):
    heroes = "add Kara 20 pc init=15 at=0,0", "add Dax 20 pc init=10 at=0,2"
    foes = "add Orc 30 init=5 at=1,0 attack=30 damage=2", "add Rat 9 init=1 at=1,2"
    table = new_table(*heroes, *foes, "weapon Kara sword +5 1d8", "start", rules="d20")
    return Room(table, "Kara")


def test_one_key_lets_a_player_in_and_another_turns_one_away(room):
    room.knock("Dax")
    room.screen.shows("The phone that shows 47 asks to play Dax").press("⏎")
    assert room.page.replies[-1].secret == seat_secrets.seats_in(room.table.path)["Dax"]
    before = seat_secrets.seats_in(room.table.path)
    room.knock("Kara")
    room.screen.press("P").shows("Seated: Kara and Dax").shows("take over Kara's seat").press("⎋")
    assert (room.page.replies[-1].status, seat_secrets.seats_in(room.table.path)) == (403, before)


def test_a_knock_waits_while_the_gm_types(room):
    room.screen.press(":damage Or")
    room.knock("Dax")
    room.screen.press("c 3⏎").shows("asks to play Dax")
    assert (people(room.table)["Orc"]["hp"], room.page.replies) == (27, [])


def test_a_seats_command_shows_at_once_and_u_takes_it_back(room):
    assert room.send("Kara", "move 0,1") == 200
    room.screen.shows("From Kara's seat: move 0,1").press("u")
    assert people(room.table)["Kara"]["at"] == [0, 0]


def test_the_gms_line_and_its_target_are_not_disturbed(room):
    room.screen.shows("› +5 Orc").press("d1")
    assert room.send("Kara", "next") == 200
    room.screen.shows("▶ +10 Dax").press("2⏎")
    assert [people(room.table)[name]["hp"] for name in ("Orc", "Rat")] == [18, 9]


def test_the_gm_can_answer_for_a_sleeping_phone(room):
    room.screen.press(":scene dice=players⏎")
    room.send("Kara", "attack Orc")
    room.screen.shows("Waiting for Kara's seat").press("⏎19⏎").shows("can answer this too")
    assert room.question("Kara")["dice"]["sides"] == [8]
    room.screen.press("6⏎")
    assert len(recorded(room.table, FromSeat)) == 1
    assert (people(room.table)["Orc"]["hp"], room.question("Kara")) == (24, None)


def test_a_seat_answers_the_gms_question_unless_the_gm_has_begun_to(room):
    room.screen.press(":scene dice=players⏎:save Kara dex 12⏎")
    assert (room.question("Kara")["prompt"], room.page.seating.is_held_up) == (
        "Roll for Dex save",
        True,
    )
    room.screen.press("1")
    assert room.send("Kara", "18") == 409
    room.screen.press("⌫")
    assert room.send("Kara", "18") == 200
    room.screen.shows("makes the Dex save")
    assert not room.page.seating.is_held_up


def test_a_question_for_the_gm_waits_above_the_status_line(new_table):
    table = new_table(
        "add Oru pc coordination=1",
        "add Drone",
        "scene dice=players",
        "start",
        rules="battle-moves",
    )
    room = Room(table, "Oru")
    room.send("Oru", "hit-the-deck")
    room.send("Oru", "3,4")
    assert (room.question("Oru"), len(room.screen.router.modes)) == (None, 1)
    room.screen.shows("The GM picks one +enter: answer").press("⏎gl⏎")
    assert people(table)["Oru"]["hp"] == 5


def test_what_a_seats_command_calls_for_is_offered_until_the_gm_goes_on(new_table):
    table = new_table(
        "add Oru pc", "add Drone", "scene dice=players", "start", rules="battle-moves"
    )
    room = Room(table, "Oru")
    room.send("Oru", "open-fire Drone")
    room.send("Oru", "1,1")
    assert "enter: yes" in room.screen.text
    assert "enter: yes" not in room.screen.press(":damage Drone 1⏎").text


def test_the_seat_command_shows_a_code(room):
    room.screen.press(":seat Dax⏎").shows("private address").shows("█▀▀▀▀▀█")
    room.screen.shows(seat_secrets.seats_in(room.table.path)["Dax"])


def test_seats_wait_on_the_home_screen_and_follow_the_gm_to_the_next_fight(room):
    request = request_for(room.table, "Kara", "next")
    room.screen.press("H")
    room.hear(request)
    assert (room.page.replies, room.page.seating.save) == ([NO_FIGHT], "")
    room.screen.press("nSequel⏎⏎⏎")
    sequel = room.screen.router.modes[0].table
    assert room.page.seating.save == str(sequel.path)
    assert list(seat_secrets.seats_in(play(sequel, "add Kara 9 pc").path)) == ["Kara"]


def test_g_starts_a_bout_and_leaves_only_the_heros_guards_to_be_asked(new_table):
    room = Room(new_table("add Tul init=5", "add Nerva pc init=9", rules="gladiator"), "Nerva")
    room.screen.press("G")
    assert room.send("Nerva", "done") == 200
    room.screen.shows("▶ Nerva")
