"""A transcript played by our own rules, and reconciled with what the site states."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ...cards.deck import Cards
from ...formats.errors import InputError, located, quoted
from ...formats.numbers import decimal_text
from ..ledger import Hand, Ledger, account
from ..line import Played, Step, deal
from ..pots import Award
from ..state import CALL, CHECK, FOLD, ZERO, State
from .transcript import Event, Transcript, fault_at


@dataclass(frozen=True)
class Source:
    """What the file says beside the chips."""

    site: str
    id: str
    line: int
    stated_pot: Fraction | None  # equal to the ledger's total, or the hand is refused
    hero: str | None
    cards: Mapping[str, Cards]  # by seat, where they were seen
    players: tuple[str, ...] | None  # their names, if those were asked for


@dataclass(frozen=True)
class RecordedLedger(Ledger):
    source: Source
    hand: Hand  # the same betting as a fixture


def replay(transcript: Transcript, keep_names: bool = False) -> RecordedLedger:
    """The ledger of a recorded hand. A hand that does not add up is an InputError."""
    try:
        players = _acting_order(transcript)
        hand = _setup(transcript, players)
        posts, start = hand.start()
    except InputError as error:
        raise fault_at(transcript.line, str(error)) from None
    played = _play(transcript, players, start)
    ledger = account(posts, start, played, _awards(transcript, players, played.state))
    if transcript.stated_pot not in (None, ledger.total_pot):
        raise fault_at(
            transcript.line,
            f"the actions make a pot of {decimal_text(ledger.total_pot)}, "
            f"but the summary states {decimal_text(transcript.stated_pot or ZERO)}",
        )
    seat_of = dict(zip(players, ledger.seats, strict=True))
    source = Source(
        site=transcript.site,
        id=transcript.id,
        line=transcript.line,
        stated_pot=transcript.stated_pot,
        hero=seat_of.get(transcript.hero or ""),
        cards={
            seat_of[name]: transcript.cards[name] for name in players if name in transcript.cards
        },
        players=players if keep_names else None,
    )
    return RecordedLedger(**vars(ledger), source=source, hand=replace(hand, line=played.text))


def _acting_order(transcript: Transcript) -> tuple[str, ...]:
    clockwise = tuple(transcript.stacks)
    if transcript.big_blind_by not in clockwise:
        raise InputError("nobody posts a big blind; bomb pots and ante-only games are not read")
    first = clockwise.index(transcript.big_blind_by) + 1
    players = clockwise[first:] + clockwise[:first]
    if transcript.small_blind_by not in (None, *players[-2:-1]):
        raise InputError("the small blind does not sit before the big blind")
    if tuple(transcript.straddles) != players[: len(transcript.straddles)]:
        raise InputError("only straddles from the first seat on are read")
    return players


def _setup(transcript: Transcript, players: tuple[str, ...]) -> Hand:
    small_by, big_by = transcript.small_blind_by, players[-1]
    hand = Hand(
        stacks=tuple(transcript.stacks[name] for name in players),
        blinds=(transcript.blinds[small_by] if small_by else ZERO, transcript.big_blind),
        straddles=tuple(transcript.straddles.values()),
        added=transcript.added,
        lenient=True,
    )
    dead = dict(transcript.dead_posts)
    ante = max(transcript.antes.values(), default=ZERO)
    if all(transcript.antes.get(name) in (ante, transcript.stacks[name]) for name in players):
        hand = replace(hand, ante=ante)
    elif list(transcript.antes) == [big_by]:
        hand = replace(hand, bb_ante=ante)
    else:
        dead |= {name: dead.get(name, ZERO) + chips for name, chips in transcript.antes.items()}
    live = {
        name: chips
        for name, chips in transcript.blinds.items()
        if name not in (small_by, big_by, *transcript.straddles)
    }
    if not live and not dead:
        return hand
    seat_of = dict(zip(players, hand.start()[1].names, strict=True))
    return replace(
        hand,
        live_posts={seat_of[name]: chips for name, chips in live.items()},
        dead_posts={seat_of[name]: chips for name, chips in dead.items() if name in seat_of},
    )


def _play(transcript: Transcript, players: tuple[str, ...], state: State) -> Played:
    steps: list[Step] = []
    board: tuple[int, ...] = ()
    for event in transcript.events:
        with located(f"line {event.line}"):
            if event.player is None:
                steps.append(deal(state, event.token, board))
            elif state.actor is None and event.token in ("x", "cc"):
                continue  # some sites make the last player with chips check
            else:
                steps.append(_act(state, event, players))
        state, board = steps[-1].after, board + steps[-1].cards
    if not state.is_over and transcript.stated_pot is not None:
        raise fault_at(transcript.line, "the actions stop before the hand is over")
    return Played(tuple(steps), state, board)


def _act(state: State, event: Event, players: tuple[str, ...]) -> Step:
    if state.actor is not None and players[state.actor] != event.player:
        raise InputError(
            f"{quoted(event.player)} acts, but it is {state.names[state.actor]}'s turn"
        )
    if event.token == "to" and event.chips:
        if state.actor is not None and event.chips > state.all_in_to:
            raise InputError(f"{quoted(event.player)} has only {decimal_text(state.all_in_to)}")
        action = state.wager(event.chips)
    else:
        action = {"f": FOLD, "x": CHECK, "c": CALL}.get(event.token, state.passive)
    # Against a short big blind a site may take the whole blind, and return the excess later.
    whole_call = state.actor is not None and state.top_bet - state.bets[state.actor]
    if action is CALL and state.to_call and event.chips not in (None, state.to_call, whole_call):
        raise InputError(f"the call should be {decimal_text(state.to_call)}")
    return Step(state, state.act(action, lenient=True), action)


def _awards(transcript: Transcript, players: tuple[str, ...], end: State) -> tuple[Award, ...]:
    """The payout that the file states, if it accounts for the whole pot."""
    if not end.is_over:
        return ()
    end = end.gathered()
    won, fees = [transcript.collected.get(name, ZERO) for name in players], transcript.fees
    if transcript.final_stacks:
        won = [
            transcript.final_stacks[name] - end.stacks[seat] for seat, name in enumerate(players)
        ]
        fees = end.pot - sum(won)
    elif len(end.live) == 1 and not any(won):
        won[end.live[0]] = end.pot - fees
    if min(fees, *won) < 0 or sum(won, fees) != end.pot:
        return ()
    return (Award(fees, tuple((seat, chips) for seat, chips in enumerate(won) if chips)),)
