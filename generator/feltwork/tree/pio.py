"""Spots to and from PioSOLVER's tree text: lines of `#Key#value`."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from ..cards.deck import CARD_NAMES, COMBO_NAMES
from ..cards.ranges import CLASS_COMBOS, Range
from ..formats.errors import InputError, located, quoted
from ..formats.numbers import decimal_text, parse_number, rounded_text, trimmed_text
from ..formats.records import load
from ..table.sizes import Size, Unit, parse_size
from ..table.state import Street
from .spot import Spot

_GATE = "AddAllinOnlyIfLessThanThisTimesThePot"
_ITEMS = r"\n"  # a backslash and an n part the items of a list
_SIDES = {"oop": "Config", "ip": "ConfigIP"}
_BOXES = {"bet": "BetSize", "raise": "RaiseSize", "donk": "DonkBetSize"}
_FIELDS = {
    "ranges.oop": "Range0",
    "ranges.ip": "Range1",
    "board": "Board",
    "pot": "Pot",
    "stack": "EffectiveStacks",
}
_SAYS_NOTHING = ("", "0", "False", "NoLimit")
_THRESHOLD = (
    "the all-in threshold is a share of the starting stack in PioSOLVER, and of the stack on "
    "that street here, so late bets can differ"
)
_MERGE = "PioSOLVER merges sizes by their gap as a share of the pot, not of the larger size"
_MULTIPLE = "in a re-raise, PioSOLVER applies a size such as 3x to the last increase only"
_CHIPS = "a raise in chips is the total raised to here; check that PioSOLVER reads it so"


def pio_text(spot: Spot) -> tuple[str, list[str]]:
    """The text to paste into PioViewer, and what it does not carry."""
    notes = ["PioSOLVER rounds every bet to whole chips"]
    amounts = [spot.pot, spot.stack, *filter(None, (_chips(s, spot) for s in _all_sizes(spot)))]
    whole = (s for s in (1, 10, 100) if not any(amount * s % 1 for amount in amounts))
    scale = next(whole, 1000)
    if scale > 1:
        notes.append(f"every amount is multiplied by {scale} and rounded, to make whole chips")

    def chips(*amounts: Fraction) -> str:
        return _ITEMS.join(rounded_text(amount * scale, 0) for amount in amounts)

    keys = {
        "Type": "NoLimit",
        "Range0": _range_text(spot.ranges.oop),
        "Range1": _range_text(spot.ranges.ip),
        "Board": " ".join(CARD_NAMES[card] for card in spot.board),
        "Pot": chips(spot.pot),
        "EffectiveStacks": chips(spot.stack),
        **_limit_keys(spot, notes),
        **_size_keys(spot, scale, notes),
    }
    if spot.rake:
        cap = spot.pot + 2 * spot.stack if spot.rake.cap is None else spot.rake.cap
        keys["Rake.Cap"] = _decimal(cap * scale)
        keys |= {"Rake.Fraction": _decimal(spot.rake.percent / 100), "Rake.Enabled": "True"}
    if spot.tournament:
        keys |= {"ICM.ICMFormat": "Pio ICM structure", "ICM.Enabled": "True"}
        keys["ICM.Payouts"] = _ITEMS.join(map(_decimal, spot.tournament.payouts))
        keys["ICM.Stacks"] = chips(*spot.behind, *spot.tournament.others)
    lost = {"the locks": spot.locks, "bb": spot.bb != 1, "pot_type": spot.pot_type != "raised"}
    notes += [f"the text has no place for {name}" for name in lost if lost[name]]
    lines = (f"#{key}#{value}\n" for key, value in keys.items() if value)
    return "".join(lines), list(dict.fromkeys(notes))


def _decimal(number: Fraction) -> str:
    return trimmed_text(number, 9)


def _range_text(hands: Range) -> str:
    """Every hand by name, since PioViewer writes no spans."""
    entries = []
    for name, combos in CLASS_COMBOS.items():
        if len({hands.weights[combo] for combo in combos}) == 1:
            entries.append((name, hands.weights[combos[0]]))
        else:
            entries += [(COMBO_NAMES[combo], hands.weights[combo]) for combo in combos]
    return ",".join(name if w == 1 else f"{name}:{_decimal(w)}" for name, w in entries if w)


def _limit_keys(spot: Spot, notes: list[str]) -> dict[str, str]:
    limits = spot.limits
    keys = {"AllinThreshold": _decimal(limits.all_in_percent or Fraction(100))}
    if limits.all_in_percent not in (None, 100):
        notes.append(_THRESHOLD)
    if limits.add_all_in_spr is not None:
        keys[_GATE] = _decimal(100 * limits.add_all_in_spr)
    if limits.merge_percent:
        keys["MergeSimilarBets"] = "True"
        keys["MergeSimilarBetsThreshold"] = _decimal(limits.merge_percent)
        notes.append(_MERGE)
    if limits.raise_cap is not None:
        notes.append("the raise cap and the shove threshold are left out")
    return keys


def _all_sizes(spot: Spot) -> Iterator[Size]:
    for street in tuple(Street)[spot.street :]:
        for side in (spot.sizes.on(street).oop, spot.sizes.on(street).ip):
            yield from (*side.bet, *side.raise_, *(side.donk or ()))


def _chips(size: Size, spot: Spot) -> Fraction | None:
    """A size that is a fixed amount, in the spot's units."""
    return {Unit.CHIPS: size.number, Unit.BIG_BLINDS: size.number * spot.bb}.get(size.unit)


def _size_keys(spot: Spot, scale: int, notes: list[str]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for street in tuple(Street)[spot.street :]:
        sizes = spot.sizes.on(street)
        for side, config in zip((sizes.oop, sizes.ip), _SIDES.values(), strict=True):
            boxes = {"BetSize": side.bet, "RaiseSize": side.raise_}
            donk = side.bet if side.donk is None else side.donk
            if config == "Config" and street is not spot.street:
                boxes["DonkBetSize"] = donk
            elif config == "Config" and spot.initiative == "ip":
                boxes["BetSize"] = donk
                notes.append("the text has no initiative, so OOP's first bets are the donk sizes")
            prefix = f"{street.label.capitalize()}{config}."
            for box, listed in boxes.items():
                keys[prefix + box] = ",".join(_size_text(size, spot, scale) for size in listed)
                notes += _cautions(listed, box)
            keys[prefix + "AddAllin"] = "" if spot.limits.add_all_in_spr is None else "True"
    return keys


def _size_text(size: Size, spot: Spot, scale: int) -> str:
    if chips := _chips(size, spot):
        return rounded_text(chips * scale, 0) + "c"
    return _decimal(size.number) * bool(size.number) + size.suffix.strip("%")


def _cautions(sizes: Iterable[Size], box: str) -> list[str]:
    units = {size.unit for size in sizes}
    is_raise_in_chips = box.endswith("RaiseSize") and bool(units & {Unit.CHIPS, Unit.BIG_BLINDS})
    return [_MULTIPLE] * (Unit.MULTIPLE in units) + [_CHIPS] * is_raise_in_chips


def import_pio(text: str) -> tuple[Spot, list[str]]:
    """The spot of a tree text, and the settings that a spot does not carry."""
    keys: dict[str, str] = {}
    notes: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (match := re.fullmatch(r"#([^#]+)#(.*)", line)):
            notes.append("lines that are not #Key#value, such as add_line commands, are not read")
        elif keys.setdefault(match[1].strip(), match[2].strip()) != match[2].strip():
            raise InputError("is given twice", quoted(match[1])[1:-1])
    for key in _FIELDS.values():
        if not keys.get(key):
            raise InputError("is missing", key)
    if keys.pop("Type", "NoLimit") != "NoLimit":
        raise InputError("must be NoLimit", "Type")
    keys.pop("TreeBuilding", None)
    data: dict[str, Any] = {field: keys.pop(key) for field, key in _FIELDS.items()}
    data["ranges"] = {side: data.pop(f"ranges.{side}") for side in _SIDES}
    data |= _read_money(keys) | {"limits": _read_limits(keys, notes)}
    try:
        street = load(Spot, data).street
    except InputError as error:
        raise InputError(error.cause, _FIELDS.get(error.field, error.field)) from None
    data["sizes"] = _read_sizes(keys, street, data["limits"], notes)
    for key, value in keys.items():
        if value not in _SAYS_NOTHING:
            notes.append(f"{quoted(key)[1:-1]} is not applied; it is {quoted(value)}")
    return load(Spot, data), list(dict.fromkeys(notes))


def _number(keys: dict[str, str], key: str) -> Fraction | None:
    with located(key):
        return parse_number(text) if (text := keys.pop(key, "")) else None


def _is_on(keys: dict[str, str], key: str) -> bool:
    return keys.pop(key, "").lower() == "true"


def _read_money(keys: dict[str, str]) -> dict[str, object]:
    data: dict[str, object] = {}
    share, cap = _number(keys, "Rake.Fraction"), _number(keys, "Rake.Cap")
    if _is_on(keys, "Rake.Enabled") and share:
        if share > Fraction(1, 2):
            cause = f"{decimal_text(share)} is ambiguous; write a rake of 5% as 0.05"
            raise InputError(cause, "Rake.Fraction")
        data["rake"] = {"percent": 100 * share, "cap": cap}
    payouts, stacks = (keys.pop(f"ICM.{name}", "").split(_ITEMS) for name in ("Payouts", "Stacks"))
    keys.pop("ICM.ICMFormat", None)
    if _is_on(keys, "ICM.Enabled"):
        behind = dict(zip(_SIDES, stacks, strict=False))
        data["tournament"] = {"payouts": payouts, "others": stacks[2:], "behind": behind}
    return data


def _read_limits(keys: dict[str, str], notes: list[str]) -> dict[str, object]:
    limits: dict[str, object] = {}
    if (threshold := _number(keys, "AllinThreshold")) and threshold < 100:
        limits["all_in_percent"] = threshold
        notes.append(_THRESHOLD)
    merge = _number(keys, "MergeSimilarBetsThreshold")
    if _is_on(keys, "MergeSimilarBets") and merge:
        limits["merge_percent"] = merge
        notes.append(_MERGE)
    return limits


def _read_sizes(
    keys: dict[str, str], first: Street, limits: dict[str, object], notes: list[str]
) -> dict[str, object]:
    """The streets to be played. Pio adds all-in box by box, under one gate for all of them."""
    streets: dict[str, object] = {}
    adding: list[tuple[bool, list[str]]] = []
    for street in tuple(Street)[1:]:
        sides = {}
        for side, config in _SIDES.items():
            prefix = f"{street.label.capitalize()}{config}."
            boxes = dict(_BOXES)
            if side == "ip" or street is first:
                del boxes["donk"]
            cells = {name: _read_box(keys, prefix + box, notes) for name, box in boxes.items()}
            adds = _is_on(keys, prefix + "AddAllin")
            if cells.get("donk") == cells["bet"]:
                del cells["donk"]
            if street >= first:
                adding += [(adds, cell) for cell in cells.values() if cell]
            sides[side] = cells
        if street >= first:
            streets[street.label] = sides
    gate = _number(keys, _GATE)
    if gate and adding and all(adds for adds, _ in adding):
        limits["add_all_in_spr"] = gate / 100
    elif added := [cell for adds, cell in adding if adds]:
        for cell in added:
            cell.append("a")
        notes += [f"all-in is added at any depth; {_GATE} is not applied"] * bool(gate)
    return streets


def _read_box(keys: dict[str, str], key: str, notes: list[str]) -> list[str]:
    """A bare number is a percentage of the pot, and chips end in c."""
    text = re.sub(r"(?<=\d)\s+(?=[%cx])", "", keys.pop(key, "").lower().replace("allin", "a"))
    sizes = []
    for word in filter(None, re.split(r"[,;\s]+", text)):
        written = f"{word}%" if re.fullmatch(r"[\d.]+", word) else word
        with located(key):
            if chips := re.fullmatch(r"([\d.]+)c", word):
                sizes.append(parse_size(chips[1]))
            elif (size := parse_size(written)).unit is not Unit.CHIPS:
                sizes.append(size)
            else:
                raise InputError(f"{quoted(word)} is not a size such as 60, 30c, 3x, 2e or e50")
    notes += _cautions(sizes, key)
    return [str(size) for size in sizes]
