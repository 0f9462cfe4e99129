"""What a rule leaves to a person: one of a few options, a yes or no, or some words."""

from __future__ import annotations

from collections.abc import Mapping

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import pick_option
from tracker.engine.state.questions import Option, Question
from tracker.model.errors import BadAnswer, Refused
from tracker.model.text import listing

GM = "The GM"


def ask(fight: Fight, question: Question) -> str | None:
    answer = fight.context.ask(question)
    return None if answer is None else str(answer)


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
) -> str:
    """A choice left to a person. With a default it is an offer, which a script declines.

    It is `who` that decides, unless it is `by` someone else or the GM. `advised` is what the
    tracker picks when it plays them.
    """
    key = fight.answer_key(name, who)
    # One `guard=high` takes up one offer, not every offer of its name.
    typed = None if default and fight.answers.borrowed(key) else fight.answers.get(key)
    if typed is None:
        listed = tuple(Option(value, (value,), detail) for value, detail in options.items())
        decider = by or who
        whose = decider.id if isinstance(decider, Fighter) else None
        typed = ask(fight, Question(key.exact, prompt, listed, whose, advised=advised or default))
    if typed is None and default is None:
        raise Refused(f"{prompt}: add {name}= with {listing(options)}")
    try:
        chosen = pick_option(default or "" if typed is None else typed, options, name)
    except Refused as refusal:
        raise BadAnswer(*refusal.reasons) from None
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
) -> bool:
    """Asks a yes or no question. With nobody to answer, the answer is no."""
    spellings = {"on": "yes", "true": "yes", "off": "no", "false": "no"}
    if (typed := (fight.answers.typed(name) or "").lower()) in spellings:
        fight.answers.add({name: spellings[typed]})
    options = {"no": "", "yes": ""}
    return (
        choose(
            fight,
            name,
            prompt,
            options,
            who,
            default="no",
            recalled=recalled,
            advised="yes" if advised else "no",
        )
        == "yes"
    )


def ask_text(
    fight: Fight, name: str, prompt: str, who: Fighter | None = None, *, asks: bool = True
) -> str:
    """Optional words from the GM."""
    key = fight.answer_key(name, who)
    typed = fight.answers.get(key)
    if typed is None and asks:
        whose = who.id if who else None
        typed = ask(fight, Question(key.exact, prompt, who=whose, free_text=True, optional=True))
    if typed is not None:
        fight.answers.keep(key, typed)
    return typed or ""
