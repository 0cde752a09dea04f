"""From a transcript's seats and forced bets to the table that our rules start from."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...formats.errors import InputError, quoted
from ..ledger import Hand
from ..setup import seat_names_at
from ..state import ZERO
from .transcript import Transcript, Verb


class Seating(NamedTuple):
    players: tuple[str, ...]  # in preflop acting order
    hand: Hand  # with no line yet


def seat_players(record: Transcript) -> Seating:
    clockwise = _dealt_in(record)
    first = clockwise.index(_big_blind_by(record, clockwise)) + 1
    players = (*clockwise[first:], *clockwise[:first])
    stacks = tuple(record.seats[name].stack for name in players)
    if record.cap:
        stacks = tuple(min(stack, record.cap) for stack in stacks)
    if not all(stacks):
        raise InputError("a player who is dealt in has no chips, so the stacks are unknown")
    has_small_seat = _has_small_blind_seat(record, players)
    big = _big_blind(record, players)
    small = _small_blind(record, players[-2], big) if has_small_seat else ZERO
    seat_of = dict(zip(players, seat_names_at(len(players), has_small_seat), strict=True))
    live, dead = _extra_posts(record, players, big, has_small_seat)
    ante, bb_ante, dead_antes = _antes(record, players, big)
    for name, chips in dead_antes.items():
        dead[name] = dead.get(name, ZERO) + chips
    straddlers = [place for place, name in enumerate(players) if name in record.straddles]
    straddling = players[: max(straddlers, default=-1) + 1]
    hand = Hand(
        stacks=stacks,
        blinds=(small, big),
        ante=ante,
        bb_ante=bb_ante,
        straddles=tuple(record.straddles.get(name, ZERO) for name in straddling),
        live_posts={seat_of[name]: chips for name, chips in live.items()},
        dead_posts={seat_of[name]: chips for name, chips in dead.items()},
        added=record.added,
        free_small_blind=has_small_seat and not small,
        min_bet=None if record.min_bet in (None, big) else record.min_bet,
        lenient=True,
    )
    return Seating(players, hand)


def _dealt_in(record: Transcript) -> list[str]:
    """A player who sits out is listed with the rest, but neither posts nor acts."""
    active = {event.player for event in record.events if event.verb is not Verb.DEAL}
    active.update(record.small_blinds, record.big_blinds, record.antes, record.straddles)
    active.update(record.posts, record.dead_posts)
    for name in sorted(active.difference(record.seats)):
        raise InputError(f"{quoted(name)} plays, but has no seat")
    players = [name for name in record.seats if name in active or record.may_be_partial]
    if len(players) < 2:
        raise InputError("fewer than two players take part")
    return sorted(players, key=lambda name: record.seats[name].number)


def _is_all_in_on_ante(record: Transcript, name: str) -> bool:
    return name in record.antes and record.antes[name] >= record.seats[name].stack


def _left_of_button(record: Transcript, players: Sequence[str]) -> list[str]:
    return [name for name in record.left_of_button() if name in players]


def _big_blind_by(record: Transcript, clockwise: Sequence[str]) -> str:
    """Newcomers post big blinds too, and a player whom the ante puts all-in posts none."""
    for small in list(record.small_blinds)[:1]:
        after = clockwise[(clockwise.index(small) + 1) % len(clockwise)]
        if after in record.big_blinds or _is_all_in_on_ante(record, after):
            return after
    if record.big_blinds:
        return next(iter(record.big_blinds))
    if record.button is not None and record.antes:
        blinds = _left_of_button(record, clockwise)[:2]
        if all(_is_all_in_on_ante(record, name) for name in blinds):
            return blinds[-1 if len(clockwise) > 2 else 0]
    raise InputError("nobody posts a big blind; bomb pots and ante-only games are not read")


def _has_small_blind_seat(record: Transcript, players: tuple[str, ...]) -> bool:
    """Whether the seat before the big blind is the small blind's, though it may post nothing."""
    before = players[-2]
    if before in record.small_blinds:
        return True
    if len(players) == 2 or record.button is None:
        return _is_all_in_on_ante(record, before)
    return _left_of_button(record, players)[0] == before


def _is_short(record: Transcript, name: str, posted: Fraction) -> bool:
    stack = record.seats[name].stack
    return posted >= (stack - record.antes[name] if name in record.antes else stack)


def _big_blind(record: Transcript, players: tuple[str, ...]) -> Fraction:
    """The blind that is posted, for a header may name the next level. A short one hides it."""
    posted = record.big_blinds.get(players[-1], ZERO)
    if record.may_be_partial or not _is_short(record, players[-1], posted):
        return posted
    small = record.small_blinds.get(players[-2], ZERO)
    first = next((each for each in record.events if each.verb is not Verb.FOLD), None)
    if first and first.verb is Verb.CALL and not record.straddles:
        called = first.chips + (small if first.player == players[-2] else ZERO)
        if called >= max(posted, small) and not _is_short(record, first.player, called):
            return called
    if record.stakes and all(record.stakes):
        is_level_known = not small or _is_short(record, players[-2], small)
        stated = record.stakes[1] * (1 if is_level_known else small / record.stakes[0])
        return max(posted, stated)
    if not (posted or small):
        raise InputError("the size of the big blind is not stated")
    return max(posted, 2 * small)


def _small_blind(record: Transcript, name: str, big: Fraction) -> Fraction:
    if name in record.small_blinds:
        return record.small_blinds[name]
    return big / 2 if _is_all_in_on_ante(record, name) else ZERO


def _extra_posts(
    record: Transcript, players: tuple[str, ...], big: Fraction, has_small_seat: bool
) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
    """The live and the dead blinds of those who come in or come back."""
    live, dead = {}, dict(record.dead_posts)
    for name, chips in record.small_blinds.items():
        if not (has_small_seat and name == players[-2]):
            dead[name] = dead.get(name, ZERO) + chips
    newcomers = {name: chips for name, chips in record.big_blinds.items() if name != players[-1]}
    for name, chips in (newcomers | record.posts).items():
        if name not in record.straddles:
            live[name] = min(chips, big)
        if chips > big:
            dead[name] = dead.get(name, ZERO) + chips - big
    return live, dead


def _antes(
    record: Transcript, players: tuple[str, ...], big: Fraction
) -> tuple[Fraction, Fraction, dict[str, Fraction]]:
    """An ante for all, or a big-blind ante, or else each player's as a dead post."""
    if not record.antes:
        return ZERO, ZERO, {}
    ante = max(record.antes.values())
    short = [name for name in players if record.antes.get(name) != ante]
    if not short or (
        not record.are_antes_dead and all(_is_all_in_on_ante(record, name) for name in short)
    ):
        return ante, ZERO, {}
    if list(record.antes) == [players[-1]]:
        blind = record.big_blinds.get(players[-1], ZERO)
        # Our big-blind ante yields to the blind, and a dead post does not.
        if blind == big and ante + big <= record.seats[players[-1]].stack:
            return ZERO, ante, {}
    return ZERO, ZERO, record.antes
