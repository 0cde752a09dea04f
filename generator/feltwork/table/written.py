"""A hand from the texts of flags or of a form's fields."""

from collections.abc import Mapping
from dataclasses import replace

from ..formats.errors import InputError, located
from ..formats.lists.reader import Listed, read_stacks
from ..formats.lists.typed import parse_blinds, parse_numbers
from ..formats.records import dump, load
from .ledger import Hand
from .setup import MAX_SEATS, seat_names

_ALSO_CALLED = {"BU": "BTN", "BUTTON": "BTN", "D": "BTN", "CUTOFF": "CO", "HIJACK": "HJ"}


def written_hand(texts: Mapping[str, str], stacks: Listed | None = None) -> Hand:
    """The hand that the flags of `feltwork ledger` describe. A blank text is an absent one.

    `stacks` are those of `texts`, where the caller has read them already.
    """
    given = {name: text.strip() for name, text in texts.items() if text.strip()}
    rake, cap = given.pop("rake", ""), given.pop("rake_cap", None)
    data: dict[str, object] = dict(given)
    lists = {}
    for name, parse in (("blinds", parse_blinds), ("straddles", parse_numbers)):
        if name in given:
            with located(name):
                data[name] = lists[name] = parse(given[name])
    if "stacks" in given:
        with located("stacks"):
            stacks = stacks or read_stacks(given["stacks"])
        seated = in_acting_order(stacks)
        data["stacks"] = (
            seated.in_chips(lists["blinds"][-1]) if "blinds" in lists else seated.amounts
        )
    if rake.endswith("%"):
        data["rake"] = {"percent": rake.removesuffix("%"), "cap": cap}
    elif cap:
        raise InputError("needs a rake given as a share, such as 5%", "rake_cap")
    elif rake:
        data["rake"] = {"percent": 100, "cap": rake}
    return load(Hand, data)


def in_acting_order(stacks: Listed) -> Listed:
    r"""Stacks that are labelled by position go to those seats. Others stay as they are listed.

    >>> in_acting_order(read_stacks("SB 10\nBB 20\nBTN 30")).names
    ('BTN', 'SB', 'BB')
    """
    labels = [name.upper().replace("+", "").replace(" ", "") for name in stacks.names]
    labels = [_ALSO_CALLED.get(label, label) for label in labels]
    if not 2 <= len(labels) <= MAX_SEATS or "BB" not in labels:
        return stacks
    seats = seat_names(len(labels))
    if "SB" not in labels and len(labels) == 2:
        seats = ("BTN", "BB")
    if sorted(labels) == sorted(seats):
        order = [labels.index(seat) for seat in seats]
    else:
        # The early seats go by many names, but whoever follows the big blind acts first.
        first = labels.index("BB") + 1
        order = [(first + step) % len(labels) for step in range(len(labels))]
        if "SB" in labels and labels[order[-2]] != "SB":
            raise InputError(f"are not in acting order; list them as {', '.join(seats)}", "stacks")
    return replace(
        stacks,
        amounts=tuple(stacks.amounts[at] for at in order),
        names=tuple(stacks.names[at] for at in order),
    )


def with_names(record: object, stacks: Listed | None) -> dict[str, object]:
    """A command's JSON, and the players' `names` in acting order if the stacks had any."""
    names = stacks.names if stacks else ()
    is_named = names and names != seat_names(len(names))
    return dict(dump(record), **({"names": names} if is_named else {}))
