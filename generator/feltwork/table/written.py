"""A hand from the texts of flags or of a form's fields."""

from collections.abc import Mapping

from ..formats.errors import InputError, located
from ..formats.numbers import parse_numbers
from ..formats.records import load
from .ledger import Hand


def written_hand(texts: Mapping[str, str]) -> Hand:
    """The hand that the flags of `feltwork ledger` describe. A blank text is an absent one."""
    given = {name: text.strip() for name, text in texts.items() if text.strip()}
    rake, cap = given.pop("rake", ""), given.pop("rake_cap", None)
    data: dict[str, object] = dict(given)
    for name in ("stacks", "blinds", "straddles"):
        if name in given:
            with located(name):
                data[name] = parse_numbers(given[name])
    if rake.endswith("%"):
        data["rake"] = {"percent": rake.removesuffix("%"), "cap": cap}
    elif cap:
        raise InputError("needs a rake given as a share, such as 5%", "rake_cap")
    elif rake:
        data["rake"] = {"percent": 100, "cap": rake}
    return load(Hand, data)
