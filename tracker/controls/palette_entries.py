"""Everything that the palette can offer: in groups, or found by what is typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from tracker.controls.groups import GROUP_OF, HOTKEY_OF, OTHER_WORDS, WORDS_FOR
from tracker.controls.keymap import Keymap
from tracker.controls.quick_moves import QuickMoves
from tracker.engine.actions.intent import Intent
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.words import quote
from tracker.missions.victory import is_decided, leads_to_the_next_scene
from tracker.model.weapon import Weapon
from tracker.narration.grammar import capitalised
from tracker.table.views import offers
from tracker.table.views.choices import Choice, Fit, closeness
from tracker.table.views.unused_words import unused_verbs

HOTKEY = "\0"  # It begins the value of a row that does what a hotkey does, and is no command.
_WHILE_PREPARING = (
    "add",
    "build",
    "import",
    "party",
    "map-editor",
    "place",
    "edit",
    "goal",
    "orders",
    "start",
)
_AFTER_THE_END = ("recap", "next-scene", "export", "party", "rest", "home")
_DECIDED = "The fight is decided"
_SHORTEST_WORD = 3  # Fewer letters than this would begin a word of almost every summary.


class PaletteEntries:
    def __init__(self, fight: Fight, keymap: Keymap, actor_id: str | None, forced: bool) -> None:
        """`actor_id` is of one who is named before the verb, and `forced` is a `!` after it."""
        self._fight, self._keymap, self._unused = fight, keymap, unused_verbs(fight)
        book, named = book_of(fight), fight.get(actor_id)
        self.actor = named or fight.active
        aimed_at = filter(None, map(fight.get, fight.context.aim))
        self.target = next((who for who in aimed_at if who != self.actor), None)
        attack, move = book.system.usual_attack, book.system.usual_move
        self.offers = {
            verb: offers.of_action(fight, book.actions[verb], named, self.target, forced=forced)
            for verb in filter(None, dict.fromkeys([attack, move, *book.actions]))
        }
        is_plain = not (named or forced)
        self._prefix = f"{quote(named.name)}: " if named else ""
        self.earned = [offers.of_line(fight, line) for line in offers.follow_ups(fight) if is_plain]
        # Where a verb does what a hotkey does, its row shows the key. Other hotkeys get a row.
        verbs = {"usual-move": move or "usual-move", "actions": ""}
        verbs["usual-attack"] = book.system.attack_key_verb(fight)
        self._hotkeys = {verbs.get(word, word): hotkey for word, hotkey in HOTKEY_OF.items()}
        others = (word for word in self._hotkeys if word and word not in self.offers)
        self._entries = list(others) if is_plain else []
        self.quick_moves = QuickMoves(fight, self.target)
        self._is_a_conversation = is_plain and bool(self.quick_moves.verbs)
        self._possible: dict[object, bool] = {}

    def remember_from(self, earlier: PaletteEntries) -> None:
        """Keep what is known to be possible, as most actions do not depend on the selection."""
        if earlier._fight.state is self._fight.state:
            self._possible = earlier._possible

    def _is_possible(self, offer: offers.Offer) -> bool:
        if (key := offer.as_aimed) not in self._possible:
            self._possible[key] = offer.is_possible
        return self._possible[key]

    def _choice(self, word: str, group: str = "") -> Choice:
        hotkey = self._hotkeys.get(word)
        key = "".join(self._keymap.keys_of(hotkey.name)[:1]) if hotkey else ""
        if hotkey is None or word in self.offers:
            return self.offers[word].choice(group, key)
        label = word.replace("-", " ").capitalize()
        return Choice(HOTKEY + hotkey.name, label, hotkey.does, group=group, hotkey=key)

    @cached_property
    def in_groups(self) -> list[Choice]:
        """Return what fits the moment, then the GM's commands, then what the rules now refuse."""
        fight, earned = self._fight, {offer.action.verb for offer in self.earned}
        costly = {verb: offer for verb, offer in self.offers.items() if offer.action.cost}
        quick = self.quick_moves.listed() if self._is_a_conversation else []
        earned.update(self.quick_moves.verbs.values() if quick else ())
        actions = [verb for verb in costly if verb not in earned] if fight.running else []
        if fight.running:
            possible = (verb for verb in actions if self._is_possible(costly[verb]))
            endings = ("next-scene", "end") if leads_to_the_next_scene(fight) else ("end",)
            groups = dict.fromkeys(endings if is_decided(fight) else (), _DECIDED)
            groups |= dict.fromkeys(possible, f"{self.actor or 'Anyone'} can")
        elif fight.state.ended:
            groups = dict.fromkeys(_AFTER_THE_END, "After the fight")
        else:
            groups = dict.fromkeys(_WHILE_PREPARING, "Prepare")
        own = (verb for verb in self.offers if verb not in costly and verb not in GROUP_OF)
        later = dict.fromkeys(own, f"For {fight.rules.title}") | GROUP_OF
        for word, group in (later | dict.fromkeys(actions, "Not possible now")).items():
            groups.setdefault(word, group)
        listed = (word for word in groups if word in self.offers or word in self._entries)
        commands = [self._choice(word, groups[word]) for word in listed if word not in self._unused]
        rows = commands + quick if is_decided(fight) else quick + commands
        return [offer.choice("Follow up") for offer in self.earned] + rows

    def found_by(self, typed: str) -> list[Choice]:
        """Return the rows that fit, the closest first, and among those the possible first."""
        found: list[tuple[tuple[int, ...], Choice]] = []
        earned = {offer.action.verb for offer in self.earned}
        for offer in self.earned:
            if rank := self._rank(typed, offer.action.verb):
                found.append(((*rank, not offer.is_possible), offer.choice()))
        for word in (*self.offers, *self._entries):
            if word not in earned and (rank := self._rank(typed, word)):
                command = self.offers.get(word)
                is_refused = bool(command and not command.is_possible)
                is_for_later = bool(command and bool(command.action.cost) != self._fight.running)
                found.append(((*rank, is_refused, is_for_later), self._choice(word)))
        found += self._found_among_their_own(typed)
        by_code = self.quick_moves.found_by(typed) if self._is_a_conversation else []
        return by_code + [choice for _, choice in sorted(found, key=lambda pair: pair[0])]

    def _found_among_their_own(self, typed: str) -> Iterator[tuple[tuple[int, ...], Choice]]:
        """Yield the actor's own lines that fit, such as a spell."""
        presentation = book_of(self._fight).system.presentation
        for name, line in presentation.named_lines(self.actor).items() if self.actor else ():
            if (fit := closeness(typed, name)) in (Fit.EXACT, Fit.BEGINS, Fit.A_WORD_BEGINS):
                label = capitalised(name.replace("-", " "))
                row = offers.describe_line(self._fight, self._prefix + line)._replace(label=label)
                yield (
                    (min(fit, Fit.BEGINS), len(typed) < _SHORTEST_WORD, bool(row.refusal), False),
                    row,
                )

    def _rank(self, typed: str, word: str) -> tuple[Fit, bool] | None:
        """Return how closely the word fits, and then whether it is only a hotkey's or unused."""
        offer, other_words = self.offers.get(word), self._other_words(word)
        is_an_alias = offer and typed.lower() in offer.action.aliases
        fit = Fit.EXACT if is_an_alias else closeness(typed, word)
        if word in self._unused:
            is_meant = fit in (Fit.EXACT, Fit.BEGINS) or typed.lower() in other_words.split()
            return (Fit.BEGINS, True) if is_meant else None
        if fit in (Fit.EXACT, Fit.BEGINS, Fit.A_WORD_BEGINS):
            return min(fit, Fit.BEGINS), offer is None
        if typed.lower() in other_words.split():
            return Fit.BEGINS, True
        about = (
            f"{offer.action.summary} {offer.action.usage}" if offer else self._hotkeys[word].does
        )
        for rank, text in ((Fit.OTHER_WORD, other_words), (Fit.SUMMARY, about)):
            if len(typed) >= _SHORTEST_WORD and _has_words(f"{word} {text}", typed):
                return rank, False
        return (fit, offer is None) if fit and " " not in typed else None

    def _other_words(self, word: str) -> str:
        words = [OTHER_WORDS.get(word, "")]
        if offer := self.offers.get(word):
            words += [offer.action.other_words, WORDS_FOR.get(offer.action.intent, "")]
        if word == "status":
            words += self._fight.rules.statuses
        if word == book_of(self._fight).system.usual_attack:
            words += [WORDS_FOR[Intent.HARM], *(_arms_of(self.actor) if self.actor else ())]
        return " ".join(words).lower()


def _arms_of(who: Fighter) -> list[str]:
    """Return the names of what someone holds, and of the attacks in their stat block."""
    lists = (value for value in who.record.values.values() if isinstance(value, tuple))
    attacks = (part for parts in lists for part in parts if isinstance(part, Weapon))
    return [item.name for item in who.held] + [attack.name for attack in attacks]


def _has_words(text: str, typed: str) -> bool:
    """Say whether each typed word begins some word of the text."""
    return all(re.search(rf"(?i)\b{re.escape(word)}", text) for word in typed.split())
