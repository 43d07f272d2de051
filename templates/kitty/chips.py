"""Labels the chips of a tab so that no two agents of one kind look alike."""

from __future__ import annotations

from .options import OPTIONS
from .records import Record, given_name, name_number
from .text import words

# A chip takes this many letters of a name or a branch, where two would be alike.
LONG_LABEL = 4


def usual_label(record: Record) -> str:
    labels = OPTIONS["labels"]
    return str(labels.get(record.name, labels.get(record.agent, (record.name or record.agent)[:2])))


def words_of_label(record: Record) -> list[str]:
    """Leaves out the "feature/" of a branch, and has the project for agents that share a branch's name."""
    return words(given_name(record) or f"{record.branch.rpartition('/')[2]} {record.project}")


def own_words(group: list[Record]) -> list[str]:
    """Returns for each agent the first of its words that not all have, or else its last."""
    lists = [words_of_label(record) or [""] for record in group]
    return [next((word for word in own if any(word not in other for other in lists)), own[-1]) for own in lists]


def tell_apart(group: list[Record], label: str) -> list[str]:
    """Returns the first sort of text in which they all differ."""
    own = own_words(group)
    sorts = (
        [word[:LONG_LABEL] for word in own],
        [word[-LONG_LABEL:] for word in own],
        [label + (name_number(record) or "1") for record in group],
        [f"{label}{i + 1}" for i in range(len(group))],
    )
    return next(texts for texts in sorts if all(texts) and len(set(texts)) == len(group))


def chip_labels(agents: list[Record]) -> list[str]:
    usual = [usual_label(record) for record in agents]
    texts = list(usual)
    for label in set(usual):
        places = [i for i, other in enumerate(usual) if other == label]
        if label and len(places) > 1:
            for place, text in zip(places, tell_apart([agents[i] for i in places], label)):
                texts[place] = text
    return texts
