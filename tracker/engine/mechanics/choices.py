"""The choices that a rule leaves to a person: one of a few options, yes or no, or free text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import pick_option
from tracker.engine.state.questions import ForPlayer, Option, Question
from tracker.model.errors import BadAnswer, Refused
from tracker.model.text import listing

GM = "The GM"


def ask(fight: Fight, question: Question) -> str | None:
    answer = fight.context.ask(question)
    return None if answer is None else str(answer)


@contextmanager
def reading_an_answer() -> Iterator[None]:
    """Blame any refusal on the answer, so that it is asked for again and the action not skipped."""
    try:
        yield
    except Refused as refusal:
        raise BadAnswer(*refusal.reasons) from None


def choose(
    fight: Fight,
    name: str,
    prompt: str,
    options: Mapping[str, str],
    who: Fighter | None = None,
    *,
    default: str | None = None,
    recalled: bool = True,
    by: Fighter | str | None = None,
    advised: str | None = None,
    is_secret: bool = False,
    for_player: ForPlayer | None = None,
) -> str:
    """Return the option that was typed, or ask for one.

    A choice with a `default` is an offer, which a script declines. `who` decides, unless `by` names
    someone else or the GM. `advised` is what the tracker picks when it plays that fighter.
    """
    key = fight.answer_key(name, who)
    # One `guard=high` takes up one offer, not every offer of its name.
    typed = None if default and fight.answers.borrowed(key) else fight.answers.get(key)
    if typed is None:
        listed = tuple(Option(value, (value,), detail) for value, detail in options.items())
        decider = by or who
        decider_id = decider.id if isinstance(decider, Fighter) else None
        question = Question(key.exact, prompt, listed, decider_id, advised=advised or default)
        typed = ask(fight, question._replace(is_secret=is_secret, for_player=for_player))
    if typed is None and default is None:
        raise Refused(f"{prompt}: add {name}= with {listing(options)}")
    answer = default if typed is None else typed
    with reading_an_answer():
        chosen = pick_option(answer or "", options, name)
    if recalled and typed is not None:
        fight.answers.keep(key, chosen)
    return chosen


def offer(
    fight: Fight,
    name: str,
    prompt: str,
    who: Fighter | None,
    *,
    recalled: bool = True,
    advised: bool = True,
    for_player: ForPlayer | None = None,
) -> bool:
    """Ask a yes or no question, and say whether the answer is yes. Unanswered, it is no."""
    spellings = {"on": "yes", "true": "yes", "off": "no", "false": "no"}
    if (typed := (fight.answers.typed(name) or "").lower()) in spellings:
        fight.answers.add({name: spellings[typed]})
    options = {"no": "", "yes": ""}
    advice = "yes" if advised else "no"
    answer = choose(
        fight,
        name,
        prompt,
        options,
        who,
        default="no",
        recalled=recalled,
        advised=advice,
        for_player=for_player,
    )
    return answer == "yes"


def ask_text(
    fight: Fight, name: str, prompt: str, who: Fighter | None = None, *, asks: bool = True
) -> str:
    """Return optional text from the GM. If none was typed, ask for it only if `asks` is set."""
    key = fight.answer_key(name, who)
    typed = fight.answers.get(key)
    if typed is None and asks:
        decider_id = who.id if who else None
        typed = ask(
            fight, Question(key.exact, prompt, who=decider_id, free_text=True, optional=True)
        )
    if typed is not None:
        fight.answers.keep(key, typed)
    return typed or ""
