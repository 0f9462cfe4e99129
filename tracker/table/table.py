"""One open fight. Every command goes through `submit` or `play`, and is on disk by its end."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from tracker import rules
from tracker.engine.actions.call import ActionCall
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import StepContext
from tracker.engine.step import Done, Outcome, Refusal, admit, outcome_of, step
from tracker.language.parser import parse
from tracker.language.spelling import spell
from tracker.model import limits
from tracker.model.errors import Damaged, FileFault, Refused, TrackerError
from tracker.model.state import Encounter
from tracker.model.text import clean, plural
from tracker.storage import changes, saveformat
from tracker.storage.files import why, write_text
from tracker.storage.history import Entry, History
from tracker.storage.paths import unused
from tracker.storage.savefile import SaveFile, last_good_copy
from tracker.storage.saveformat import Contents
from tracker.table import commands, faults
from tracker.table.creatures import Library
from tracker.table.validation import validated

_HEADROOM = 16 * 2**20  # of a save's size limit, kept for the state and one more command


def rulebook_of(state: Encounter) -> Rulebook:
    return rules.rulebook(state.rules, state.custom, commands.COMMANDS)


def validated_contents(contents: Contents, path: Path) -> tuple[Fight, History]:
    try:
        book = rulebook_of(contents.state)
        return Fight(validated(contents.state, book), book), contents.history
    except Refused as refusal:
        raise Damaged(f"{path} is damaged: {refusal}") from None


def look_at(path: Path) -> tuple[Fight, History]:
    """Reads a save without locking it."""
    _insist_present(path)
    return validated_contents(saveformat.read(path), path)


def _insist_present(path: Path) -> None:
    if not os.path.lexists(path) and path.name and last_good_copy(path).is_file():
        raise Damaged(f"{path} is missing, but its last good copy is there")
    if not path.is_file():
        saveformat.read(path)  # which says what is wrong, before a lock file is left there


class Table:
    def __init__(self, file: SaveFile, fight: Fight, history: History) -> None:
        self.file, self.state, self.rules, self.history = file, fight.state, book_of(fight), history
        self.library = Library(self.rules.system)
        self.unsaved = ""  # why the disk is behind the screen
        self.notices: list[str] = []

    @classmethod
    def open(cls, path: Path) -> Self:
        _insist_present(path)
        file = SaveFile(path)
        with suppress(OSError):  # in a read-only folder the fight opens, and says so on saving
            file.lock()
        try:
            return cls(file, *validated_contents(file.read(), path))
        except BaseException:
            file.close()
            raise

    @classmethod
    def create(cls, path: Path, state: Encounter) -> Self:
        """Never overwrites. If the save cannot be written, `unsaved` says why."""
        book = rulebook_of(state)
        table = cls(_vacant(path), Fight(validated(state, book), book), History())
        table.save()
        return table

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fight(self, context: StepContext | None = None) -> Fight:
        """A working copy; nothing done to it reaches the table."""
        return Fight(self.state, self.rules, context)

    def submit(
        self,
        line: str,
        replies: Mapping[str, str] | None = None,
        context: StepContext | None = None,
    ) -> Outcome:
        """A typed line, with what has been typed in reply to its questions so far."""
        return self._guarded(
            lambda: parse(self.fight(context), line, replies), context, f'"{line}"'
        )

    def play(self, command: Command, context: StepContext | None = None) -> Outcome:
        return self._guarded(lambda: command, context, command.verb)

    def _guarded(
        self, command: Callable[[], Command], context: StepContext | None, doing: str
    ) -> Outcome:
        """The command is read only once any outside edit is in, so that its names are current."""
        try:
            self.prepare()
            self.take_in_edits()
            outcome = self._outcome(self.library.filled_in(command()), context)
            if isinstance(outcome, Done) and outcome.recorded:
                self._record(outcome)
        except TrackerError as error:
            return Refusal(str(error))
        except Exception as error:
            return Refusal(faults.report(error, doing))
        return outcome._replace(state=self.state) if isinstance(outcome, Done) else outcome

    def _outcome(self, command: Command, context: StepContext | None) -> Outcome:
        action = self.rules.actions.get(command.verb)
        if action not in commands.ERRANDS:
            return step(self.state, self.rules, command, context)
        fight = self.fight(context)

        def run_errand() -> ActionCall:
            call = admit(fight, command)
            commands.ERRANDS[call.action](self, call)
            return call

        return outcome_of(fight, run_errand)

    def take_notices(self) -> list[str]:
        """What the GM must be told besides a command's own result, each only once."""
        notices, self.notices = self.notices, []
        return list(map(clean, notices))

    def prepare(self) -> None:
        """Encodes the fight ahead of time, so that the first command need not wait for that."""
        self.file.prepare(Contents(self.state, self.history))

    def save(self) -> None:
        try:
            aside = self.file.write(Contents(self.state, self.history))
        except (OSError, FileFault) as error:
            self.unsaved = why(error) if isinstance(error, OSError) else str(error)
            return
        self.unsaved = ""
        if aside:
            self.notices.append(
                f"The save was changed outside tracker; that version is kept as {aside}."
            )

    def take_in_edits(self) -> None:
        """Reads in a change made to the save from outside. The next save sets aside a bad one."""
        if self.unsaved or not self.file.edited_outside:
            return
        reader = SaveFile(self.file.path)
        with suppress(FileFault):
            fight, self.history = validated_contents(reader.read(), self.file.path)
            self.file.catch_up_with(reader)
            if fight.state != self.state:
                self.notices.append(
                    "The save was edited outside tracker; the edit is now in the fight."
                )
            self._become(fight.state, book_of(fight))

    def _become(self, state: Encounter, book: Rulebook) -> None:
        if book.system is not self.rules.system:
            self.library = Library(book.system)
        self.state, self.rules = state, book

    def _book_for(self, state: Encounter) -> Rulebook:
        same = (state.rules, state.custom) == (self.state.rules, self.state.custom)
        return self.rules if same else rulebook_of(state)

    def _record(self, done: Done) -> None:
        if self.history.size > limits.SAVE_BYTES - _HEADROOM:
            raise Refused("This save's history is full; use party save, and start a new fight")
        book = self._book_for(done.state)
        state = validated(done.state, book, since=self.state)
        line = spell(self.fight(), done.command)
        entry = Entry(line, done.log, *changes.difference(self.state, state))
        if cut_off := self.history.append(entry):
            undone = plural(cut_off, "undone command")
            self.notices.append(f"Cut off {undone}; branches 1 goes back to that line of play.")
        self._become(state, book)
        self.save()

    def undo(self) -> str:
        if not self.history.position:
            raise Refused("There is nothing to undo")
        line = self.history.last_line
        self._travel(-1)
        return f"Undid: {line}"

    def redo(self, count: int) -> str:
        if not self.history.undone:
            raise Refused("There is nothing to redo")
        count = min(count, self.history.undone)
        self._travel(count)
        many = f" {count} commands, up to" if count > 1 else ""
        return f"Redid{many}: {self.history.last_line}"

    def rewind(self, number: int) -> str:
        if (count := self.history.position - number) <= 0:
            raise Refused(f"Nothing comes after command {number} to undo")
        self._travel(-count)
        return f"Rewound {plural(count, 'command')}; redo {count} comes back"

    def take_branch(self, place: int) -> str:
        """`place` counts from 1, as the branches are listed."""
        branches = self.history.branches
        if not 1 <= place <= len(branches):
            raise Refused(f"There is no branch {place}: the fight has {len(branches) or 'none'}")
        other, shared = self.history.along(branches[place - 1])
        at_the_fork = self._state_at(self.state, self.history, self.history.position, shared)
        state = self._state_at(at_the_fork, other, shared, other.position)
        self.history = other
        self._become(state, self._book_for(state))
        self.save()
        return f"Now at: {other.last_line}. The line you left is branch 1"

    def _travel(self, steps: int) -> None:
        """Undoes or redoes that many commands: all of them, or none if one no longer fits."""
        position = self.history.position
        state = self._state_at(self.state, self.history, position, position + steps)
        self.history.position += steps
        self._become(state, self._book_for(state))
        self.save()

    def _state_at(self, state: Encounter, history: History, start: int, stop: int) -> Encounter:
        """`state` is the fight after `start` commands; returns it after `stop`."""
        back = stop < start
        for index in reversed(range(stop, start)) if back else range(start, stop):
            entry = history[index]
            try:
                moved = changes.apply(state, entry.change.reversed() if back else entry.change)
                state = validated(moved, self._book_for(moved), since=state)
            except Refused as refusal:
                verb = "Undo" if back else "Redo"
                raise Refused(f'{verb} stops at "{entry.line}": {refusal}') from None
        return state

    def export(self, *, players: bool) -> str:
        from tracker.table.views.markdown import markdown
        from tracker.table.views.recap import recap

        path = unused(
            self.file.path.parent, self.file.path.stem + ("-players" if players else ""), ".md"
        )
        write_text(path, markdown(recap(self.fight(), self.history.log(), players=players)))
        return f"The recap is in {path}"

    def move_to(self, path: Path) -> str:
        path = path / self.file.path.name if path.is_dir() else path
        file = _vacant(path if path.suffix else path.with_suffix(".toml"))
        try:
            file.write(Contents(self.state, self.history))
        except OSError as error:
            file.close()
            raise FileFault(f"Cannot write {file.path}: {why(error)}") from None
        self.file.close()
        self.file, self.unsaved = file, ""
        return f"The fight is now saved in {file.path}"


def _vacant(path: Path) -> SaveFile:
    """Locked before the second look, so that two trackers cannot both find it free."""
    file = SaveFile(path)
    if not os.path.lexists(path):
        with suppress(OSError):
            file.lock()
    if os.path.lexists(path):
        file.close()
        raise FileFault(f"{path} already exists, and is left as it is")
    return file
