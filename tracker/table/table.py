"""One open fight. Every command goes through `submit` or `play`, and is on disk by its end."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from tracker.engine.actions.call import ActionCall
from tracker.engine.preconditions import bind
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import StepContext
from tracker.engine.step import Done, Refusal, StepResult, admit, perform_as_given, result_of, step
from tracker.language.parser import parse
from tracker.language.spelling import spell
from tracker.model import limits, progress
from tracker.model.errors import FileFault, Refused, TrackerError
from tracker.model.facts import FromSeat
from tracker.model.state import Encounter
from tracker.model.text import clean, plural
from tracker.storage import catalogue, changes, moved_saves, seat_secrets
from tracker.storage.files import why, write_text
from tracker.storage.history import FORMAT, Entry, History
from tracker.storage.paths import saves_folder, unused
from tracker.storage.savefile import SaveFile
from tracker.storage.saveformat import Contents
from tracker.storage.typed_paths import save_path
from tracker.table import faults
from tracker.table.creatures import Library
from tracker.table.loading import new_save_file, require_save, rulebook_of, validated_contents
from tracker.table.table_command import TABLE_COMMANDS
from tracker.table.validation import validated

_HEADROOM = 16 * 2**20  # the bytes of a save's limit kept for the state and one more command


class Table:
    def __init__(
        self, file: SaveFile, fight: Fight, history: History, saves: Path | None = None
    ) -> None:
        self.saves = saves or saves_folder()
        self.file, self.state, self.rules, self.history = file, fight.state, book_of(fight), history
        self.library = Library(self.rules.system)
        self._closed = False
        self.unsaved = ""  # why the disk is behind the screen
        self.notices: list[str] = []
        self.page_root = ""  # such as http://127.0.0.1:8765/, while the page has seats

    @classmethod
    def open(cls, path: Path, saves: Path | None = None) -> Self:
        require_save(path)
        file = SaveFile(path)
        with suppress(OSError):  # In a read-only folder the fight opens, and saving warns.
            file.lock()
        try:
            table = cls(file, *validated_contents(file.read(), path), saves)
        except BaseException:
            file.close()
            raise
        if newer := file.rescue_last_good_copy(table.history):
            table.notices.append(
                f"An older copy was put over this save, and is in use; newer play is in {newer}."
            )
        if (latest := catalogue.latest(path)) != path:
            table.notices.append(f"This fight went on in {latest}; this is how it was left.")
        return table

    @classmethod
    def create(cls, path: Path, state: Encounter) -> Self:
        """Create a save, never overwriting one. If it cannot be written, `unsaved` says why."""
        book = rulebook_of(state)
        table = cls(new_save_file(path), Fight(validated(state, book), book), History())
        table.save()
        return table

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            # Otherwise an older copy that was put over the save would replace the newer play.
            self.load_outside_edits()
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fight(self, context: StepContext | None = None) -> Fight:
        """Return a working copy of the fight. Changes to the copy do not reach the table."""
        return Fight(self.state, self.rules, context)

    def submit(
        self,
        line: str,
        replies: Mapping[str, str] | None = None,
        context: StepContext | None = None,
    ) -> StepResult:
        """Run a typed line, with the replies that have been typed to its questions so far."""
        return self._record_safely(
            lambda: self._run(lambda: parse(self.fight(context), line, replies), context),
            f'"{line}"',
        )

    def play(self, command: Command, context: StepContext | None = None) -> StepResult:
        return self._record_safely(lambda: self._run(lambda: command, context), command.verb)

    def submit_from_seat(self, hero: str, command: Command) -> StepResult:
        """Run a command that a player has given for the hero with this id, and mark it so."""

        def run() -> StepResult:
            fight = self.fight(StepContext(interactive=True))
            fight.recorder.add(FromSeat(fight.by_id(hero).person))
            return result_of(fight, lambda: perform_as_given(fight, command))

        return self._record_safely(run, command.verb)

    @property
    def path(self) -> Path:
        return self.file.path

    def keep(self, part: Done) -> StepResult:
        """Record the finished part of a command that was stopped."""
        return self._record_safely(lambda: part, part.command.verb)

    def _run(self, command: Callable[[], Command], context: StepContext | None) -> StepResult:
        """Read the command only after loading any outside edit, so that its names are current."""
        self.prepare()
        self.load_outside_edits()
        return self._outcome(self.library.filled_in(command()), context)

    def _record_safely(self, work: Callable[[], StepResult], doing: str) -> StepResult:
        """Do the work and record its result, turning any error into a refusal."""
        try:
            outcome = work()
            if isinstance(outcome, Done) and outcome.recorded:
                self._record(outcome)
        except TrackerError as error:
            return Refusal(str(error))
        except OSError as error:
            return Refusal(str(FileFault(f"Cannot use {error.filename or 'a file'}: {why(error)}")))
        except Exception as error:
            return Refusal(faults.report(error, doing))
        return outcome._replace(state=self.state) if isinstance(outcome, Done) else outcome

    def _outcome(self, command: Command, context: StepContext | None) -> StepResult:
        action = self.rules.actions.get(command.verb)
        if action not in TABLE_COMMANDS:
            return step(self.state, self.rules, command, context)
        fight = self.fight(context)

        def run_at_table() -> ActionCall:
            fight.answers.add(command.answers)
            call = admit(bind(fight, command), command)
            TABLE_COMMANDS[call.action](self, call)
            return call

        return result_of(fight, run_at_table)

    def take_notices(self) -> list[str]:
        """Return and clear the notices, which the GM is told besides a command's own result."""
        notices, self.notices = self.notices, []
        return list(map(clean, notices))

    def prepare(self) -> None:
        """Encode the fight ahead of time, so that the first command need not wait for that."""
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

    def load_outside_edits(self) -> None:
        """Load any change made to the save from outside. The next save sets aside a bad one."""
        if self.unsaved or not self.file.edited_outside:
            return
        reader = SaveFile(self.file.path)
        with suppress(FileFault, OSError):
            fight, history = validated_contents(reader.read(), self.file.path)
            ours, theirs = self.history.every_text(), history.every_text()
            if len(theirs) < len(ours):
                self._overrule_older_copy()
                return
            if not set(ours) <= set(theirs):
                kept = self.file.keep_version("replaced", Contents(self.state, self.history))
                self.notices.append(
                    "Another version was put over the save, and is in use;"
                    f" the fight as it was here is in {kept}."
                )
            elif fight.state != self.state:
                self.notices.append(
                    "The save was edited outside tracker; the edit is now in the fight."
                )
            self.file.catch_up_with(reader)
            self.history = history
            self._set_state(fight.state, book_of(fight))

    def _overrule_older_copy(self) -> None:
        older = self.file.set_aside("older")
        self.notices.append(
            f"An older copy was put over the save; it is kept as {older}. The newer play is in use."
        )
        self.save()

    def _set_state(self, state: Encounter, book: Rulebook) -> None:
        if book.system is not self.rules.system:
            self.library = Library(book.system)
        renamed = {
            old.name: new.name
            for key, old in self.state.combatants.items()
            if old.pc and (new := state.combatants.get(key)) and new.name != old.name
        }
        self.state, self.rules = state, book
        if renamed:
            with suppress(FileFault):  # The player can ask for their seat again.
                seat_secrets.rename(self.path, renamed)

    def _book_for(self, state: Encounter) -> Rulebook:
        same = (state.rules, state.custom) == (self.state.rules, self.state.custom)
        return self.rules if same else rulebook_of(state)

    def _record(self, done: Done) -> None:
        if self.history.size > limits.SAVE_BYTES - _HEADROOM:
            raise Refused("This save's history is full; use party save, and start a new fight")
        book = self._book_for(done.state)
        state = validated(done.state, book, since=self.state)
        line = spell(self.fight(), done.command)
        entry = Entry(line, done.facts, *changes.difference(self.state, state), FORMAT)
        if cut_off := self.history.append(entry):
            undone = plural(cut_off, "undone command")
            self.notices.append(f"Cut off {undone}; branches 1 goes back to that line of play.")
        self._set_state(state, book)
        self.save()

    def undo(self) -> str:
        if not self.history.position:
            raise Refused("There is nothing to undo")
        line = self.history.last_line
        self._undo_or_redo(-1)
        return f"Undid: {line}"

    def redo(self, count: int) -> str:
        if not self.history.undone:
            raise Refused("There is nothing to redo")
        count = min(count, self.history.undone)
        self._undo_or_redo(count)
        many = f" {count} commands, up to" if count > 1 else ""
        return f"Redid{many}: {self.history.last_line}"

    def rewind(self, number: int) -> str:
        if (count := self.history.position - number) <= 0:
            raise Refused(f"Nothing comes after command {number} to undo")
        self._undo_or_redo(-count)
        return f"Rewound {plural(count, 'command')}; redo {count} comes back"

    def take_branch(self, place: int) -> str:
        """Switch to a branch. `place` counts from 1, as the branches are listed."""
        branches = self.history.branches
        if not 1 <= place <= len(branches):
            raise Refused(f"There is no branch {place}: the fight has {len(branches) or 'none'}")
        other, shared = self.history.along(branches[place - 1])
        at_the_fork = self._state_at(self.state, self.history, self.history.position, shared)
        state = self._state_at(at_the_fork, other, shared, other.position)
        self.history = other
        self._set_state(state, self._book_for(state))
        self.save()
        return f"Now at: {other.last_line}. The line you left is branch 1"

    def _undo_or_redo(self, steps: int) -> None:
        """Undo or redo so many commands: all of them, or none if one no longer fits."""
        position = self.history.position
        state = self._state_at(self.state, self.history, position, position + steps)
        self.history.position += steps
        self._set_state(state, self._book_for(state))
        self.save()

    def _state_at(self, state: Encounter, history: History, start: int, stop: int) -> Encounter:
        """Return the state after `stop` commands, given the `state` after `start` commands."""
        back = stop < start
        indexes = range(stop, start)[::-1] if back else range(start, stop)
        for index in progress.counted(indexes, "Undoing" if back else "Redoing"):
            entry = history[index]
            try:
                change = entry.change(state.rules)
                moved = changes.apply(state, change.reversed() if back else change)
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
        write_text(
            path,
            markdown(recap(self.fight(), self.history, players=players)),
            like=self.file.path,
        )
        return f"The recap is in {path}"

    def export_encounter(self, *, with_party: bool) -> str:
        from tracker.table.encounter_export import export_encounter

        path = unused(self.file.path.parent, f"{self.file.path.stem}-encounter")
        text, left_out = export_encounter(self.fight(), path, with_party=with_party)
        write_text(path, text, like=self.file.path)
        remarks = [f"Left out, as it names what the file lacks: {line}" for line in left_out]
        return ". ".join([f"The prepared encounter is in {path}", *remarks])

    def move_to(self, typed: str, *, on_screen: bool) -> str:
        old = self.file
        file = new_save_file(
            save_path(typed, old.path, self.saves if on_screen else None), like=old.path
        )
        try:
            file.write(Contents(self.state, self.history))
        except OSError as error:
            file.close()
            raise FileFault(f"Cannot write {file.path}: {why(error)}") from None
        moved_saves.remember(file.path, self.saves)
        with suppress(FileFault):
            seat_secrets.carry_over(old.path, file.path)
        self._record_move_in(old, file.path)
        old.close()
        self.file, self.unsaved = file, ""
        return f"The fight is now saved in {file.path}"

    def _record_move_in(self, old: SaveFile, new: Path) -> None:
        """Note in the old save where the fight went on.

        Within one folder only the name is noted, so that it still holds when the folder is copied.
        """
        continued_in = new.name if new.parent == old.path.parent else clean(str(new))
        try:
            old.write(Contents(self.state, self.history, continued_in))
        except (OSError, FileFault):
            moved_saves.note_move(old.path, new)
