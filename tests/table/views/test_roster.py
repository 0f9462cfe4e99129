"""What the roster keeps in sight when there is too little room."""

from tracker.table.views.folding import folded, row_for, rows_that_fit
from tracker.table.views.roster import roster_row


def test_the_worst_status_comes_first(new_table):
    given = ("dodging", "lucky", "poisoned", "paralyzed")
    table = new_table("add Bo 9 hidden", *(f"status Bo {name}" for name in given), rules="d20")
    badges = [badge.text for badge in roster_row(table.fight().named("Bo")).badges]
    assert badges[:2] == ["paralyzed", "hidden"]
    assert badges[-3:] == ["poisoned", "lucky", "dodging"]


def test_the_fallen_are_folded_by_side(new_table):
    table = new_table("add Guard 1 x2 side=party", "add Rat 1 x3", "add Bo 9", "hp Guard*,Rat* =0")
    rows = [row_for(group) for group in folded(table.fight().order, 3, ())]
    assert [(row.name, row.side) for row in rows[1:]] == [("2 down", "party"), ("3 down", "foes")]


def test_the_heroes_keep_their_rows_in_a_crowd(new_table):
    table = new_table("add Kara 9 pc init=9", "add Rat 9 x20 init=5", "add Bo 9 pc init=1")
    groups = [[who] for who in table.fight().order]
    in_focus = [table.fight().named(name).id for name in ("Rat 10", "Rat 2")]
    shown = [group[0].name for group in rows_that_fit(groups, 5, in_focus)]
    assert shown == ["Kara", "Rat 2", "Rat 10", "Rat 11", "Bo"]
