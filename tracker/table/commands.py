"""The commands that reach beyond the encounter: to its history, to files or to text.

They are declared like any other command, so they are parsed, completed and asked about in the same
way. The pure step refuses them, and the open table carries them out.
"""

from __future__ import annotations

from collections.abc import Collection

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Choice, Typed, Words
from tracker.engine.gm.people import ANYONE
from tracker.engine.legal_moves import legal_commands
from tracker.engine.rulebook import book_of
from tracker.engine.state.kinds import COUNT, Number
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.text import clean, listing, plural
from tracker.storage import library_store
from tracker.storage.history import Branch, parse_entry
from tracker.storage.text import read_decoded, remark_on
from tracker.storage.toml import parse_toml
from tracker.storage.typed_paths import as_path, path_completions
from tracker.table import bestiary, importing, library, maps, scene_commands, tactics_commands
from tracker.table.creatures import Library
from tracker.table.seat_command import seat
from tracker.table.table_command import OpenTable, table_command, tell


class File(Words):
    def suggestions(self, call: ActionCall, typed: str) -> Collection[str]:
        return path_completions(typed)


class NewFile(File):
    def completes_a_beginning(self, call: ActionCall) -> bool:
        return False


class KeptName(Words):
    """The name of a party or a map. Saving under a completed name would replace the other."""

    def completes_a_beginning(self, call: ActionCall) -> bool:
        return call.args.get("task") != "save"


class LibrarySubject(Words):
    def suggestions(self, call: ActionCall, typed: str) -> Collection[str]:
        if call[LIBRARY_TASK] == "import":
            return path_completions(typed)
        shelf = library_store.creatures(book_of(call.fight).system.name)
        if call[LIBRARY_TASK] == "remove":
            return shelf.names()
        if call[LIBRARY_TASK] == "restore":
            return shelf.restorable()
        return [quote(who.name) for who in ANYONE.options(call)]


PATH, NEW_PATH = File("path"), NewFile("path")
COMMAND_NUMBER = Typed("number", COUNT)
HOW_MANY = Typed("count", Number(low=1), default=1)
BRANCH = Typed("number", COUNT).optional()
EXPORTED = Choice(
    "players", ("recap", "players", "encounter"), default="recap", offered=True, prompt="what?"
)
PARTY_OR_NOT = Choice(
    "party",
    ("with-party", "without-party"),
    {"on": "with-party", "yes": "with-party", "off": "without-party", "no": "without-party"},
    default="with-party",
    offered=lambda call: any(who.record.is_ours for who in call.fight.everyone),
    prompt="with the party? A later scene needs none",
).only_when(lambda call: call.stated(EXPORTED) == "encounter")
MAP_TASK = Choice("task", ("load", "save", "list", "restore"), prompt="do what?")
MAP_NAME = KeptName("name", lambda call: maps.names(), prompt="by what name?").optional(
    unless=lambda call: call.stated(MAP_TASK) != "list"
)
LIBRARY_TASK = Choice(
    "task",
    ("save", "import", "list", "remove", "restore"),
    {"r": "remove", "re": "remove"},
    prompt="do what?",
)
SUBJECT = LibrarySubject("name", prompt="which name or file?").optional(
    unless=lambda call: call.stated(LIBRARY_TASK) != "list"
)
PARTY_TASK = Choice(
    "task",
    lambda call: (
        ("save", "load", "restore") if call.fight.state.round else ("load", "save", "restore")
    ),
    prompt="do what?",
)
PARTY_NAME = KeptName("name", lambda call: library_store.parties().names(), prompt="by what name?")


@table_command("Undo", "Take back the last command")
def undo(table: OpenTable, call: ActionCall) -> None:
    tell(call, table.undo())


@table_command("Redo", "Do again what was undone: one command, or that many", params=(HOW_MANY,))
def redo(table: OpenTable, call: ActionCall) -> None:
    tell(call, table.redo(call[HOW_MANY]))


@table_command(
    "Rewind",
    "Undo back to just after that command; the whole log (key l) shows the numbers",
    params=(COMMAND_NUMBER,),
)
def rewind(table: OpenTable, call: ActionCall) -> None:
    tell(call, table.rewind(call[COMMAND_NUMBER]))


@table_command(
    "Branches",
    "List the lines of play that were undone and cut off, or go to the end of one",
    params=(BRANCH,),
    generation=1,
)
def branches(table: OpenTable, call: ActionCall) -> None:
    if (place := call[BRANCH]) is not None:
        tell(call, table.take_branch(place))
        return
    described = [_describe(branch) for branch in table.history.branches]
    call.report["branches"] = described
    numbered = [f"{place}: {text}" for place, text in enumerate(described, 1)]
    for text in numbered or ["No play has been cut off"]:
        tell(call, text)


def _describe(branch: Branch) -> str:
    last = parse_entry(branch.texts[-1], "a branch").line
    return f"{plural(len(branch.texts), 'command')} after command {branch.fork}, ending with {last}"


@table_command(
    "Save As", "Go on in a new save file; the old one stays, and says where", params=(NEW_PATH,)
)
def save_as(table: OpenTable, call: ActionCall) -> None:
    tell(call, table.move_to(call[NEW_PATH], on_screen=call.fight.context.interactive))


@table_command(
    "Export",
    "Write the recap and the log as Markdown beside the save, or the fight as an encounter",
    params=(EXPORTED, PARTY_OR_NOT),
)
def export(table: OpenTable, call: ActionCall) -> None:
    if call[EXPORTED] == "encounter":
        tell(call, table.export_encounter(with_party=call[PARTY_OR_NOT] == "with-party"))
    else:
        tell(call, table.export(players=call[EXPORTED] == "players"))


@table_command(
    "Import",
    "Add everyone in a spreadsheet, a note or another program's file; `!` skips who is here",
    params=(PATH,),
)
def import_(table: OpenTable, call: ActionCall) -> None:
    path = as_path(call[PATH])
    bundle = importing.choose_encounter(call.fight, path)
    importing.bring_in(call.fight, bundle, path, skip_twins=call.forced)


@table_command("Rules", "Load your table's species, gear, statuses and actions", params=(PATH,))
def rules(table: OpenTable, call: ActionCall) -> None:
    path = as_path(call[PATH])
    text, guess = read_decoded(path, limits.TEXT_FILE_BYTES)
    custom = parse_toml(text, path)
    with importing.prefix_refusals(path):
        importing.use_rules(call.fight, call.fight.state.rules, custom)
    if not (names := [clean(name) for entries in custom.values() for name in entries]):
        raise Refused(f"{path} has no rules in it")
    call.fight.say(f"The table's rules now have {listing(names, 'and')}")
    if guess:
        call.fight.say(remark_on(guess))


@table_command(
    "Library",
    "Keep a combatant, or a file's creatures, for `add` to complete; or restore one",
    params=(LIBRARY_TASK, SUBJECT),
)
def library_(table: OpenTable, call: ActionCall) -> None:
    fight, subject, call.recorded = call.fight, call[SUBJECT] or "", False
    system = book_of(fight).system
    match call[LIBRARY_TASK]:
        case "save":
            library.save_creature(fight, subject)
        case "import":
            bestiary.import_creatures(fight, as_path(subject))
        case "remove":
            library_store.creatures(system.name).remove(subject)
            fight.say(f"Removed from the library; library restore {quote(subject)} brings it back")
        case "restore":
            library.restore(fight, library_store.creatures(system.name), subject)
        case _:
            names = Library(system).names()
            fight.say(f"{plural(len(names), 'creature')}: {listing(names, 'and', most=100)}")


@table_command(
    "Party",
    "Keep the party as it now is, bring it into this fight, or restore it",
    params=(PARTY_TASK, PARTY_NAME),
)
def party(table: OpenTable, call: ActionCall) -> None:
    if call[PARTY_TASK] == "load":
        library.load_party(call.fight, call[PARTY_NAME])
        return
    call.recorded = False
    if call[PARTY_TASK] == "restore":
        library.restore(call.fight, library_store.parties(), call[PARTY_NAME])
    else:
        library.save_party(call.fight, call[PARTY_NAME])


@table_command(
    "Map",
    "Keep the walls and features for other fights, or bring in a map that is kept",
    params=(MAP_TASK, MAP_NAME),
    generation=2,
)
def map_(table: OpenTable, call: ActionCall) -> None:
    fight, name = call.fight, call[MAP_NAME] or ""
    call.recorded = call[MAP_TASK] == "load"
    match call[MAP_TASK]:
        case "load":
            maps.load_map(fight, name)
        case "save":
            maps.save_map(fight, name)
        case "restore":
            library.restore(fight, library_store.maps(), name)
        case _:
            fight.say(
                f"{plural(len(maps.names()), 'map')}: {listing(maps.names(), 'and', most=100)}"
            )


@table_command("Legal", "List all that the actor can do now; changes nothing", generation=1)
def legal(table: OpenTable, call: ActionCall) -> None:
    fight, call.recorded = call.fight, False
    lines = [spell(fight, command) for command in legal_commands(fight, call.named_actor)]
    call.report["commands"] = lines
    nothing = "Nothing can be done now" if fight.running else fight.why_not_running
    for line in lines or [nothing]:
        fight.say(line)


COMMANDS = (
    legal,
    undo,
    redo,
    rewind,
    branches,
    import_,
    library_,
    party,
    map_,
    rules,
    export,
    save_as,
    seat,
    *scene_commands.COMMANDS,
    *tactics_commands.COMMANDS,
)
