"""A transcript played by our own rules, and reconciled with what the site states."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ...cards.deck import Cards, require_apart
from ...formats.errors import InputError, quoted
from ...formats.numbers import decimal_text
from ..ledger import Hand, Ledger, account
from ..line import Played, Step, dealt, play
from ..pots import Award
from ..setup import Post
from ..state import CALL, CHECK, FOLD, ZERO, Action, State, Street
from .payout import Payout, settle
from .seating import seat_players
from .transcript import Event, Transcript, Verb, fault_at


@dataclass(frozen=True)
class Source:
    """What the file says beside the chips."""

    site: str
    id: str
    line: int
    stated_pot: Fraction | None  # before rake and without an uncalled bet, so the ledger's total
    hero: str | None
    cards: Mapping[str, Cards]  # by seat, where they were seen
    players: tuple[str, ...] | None  # their names, if those were asked for
    tournament: bool = False
    file: str = ""
    timeouts: tuple[int, ...] = ()  # places in the line where the site acts for an absent player


@dataclass(frozen=True)
class RecordedLedger(Ledger):
    source: Source
    hand: Hand  # the same betting as a fixture

    def replayed(self) -> "RecordedHand":
        """Its betting again, without the names and the payout."""
        posts, start = self.hand.start()
        played = play(start, self.hand.line, lenient=True)
        end = played.state.gathered() if played.state.actor is None else played.state
        return RecordedHand(self.source, self.hand, posts, start, played, end, None, (), "")


@dataclass(frozen=True)
class RecordedHand:
    """A hand that has been played through and checked. Its rows are made only when asked for."""

    source: Source
    setup: Hand  # with no line: that is `played`
    posts: tuple[Post, ...]
    start: State
    played: Played
    end: State  # with any uncalled bet returned, and nothing paid out
    payout: Payout | None  # None where the file does not account for the whole pot
    players: tuple[str, ...]  # their names, to tell them apart by; only `source` is for showing
    hero_name: str  # the same in all his hands; empty if the hand has no hero

    @property
    def total_pot(self) -> Fraction:
        """Before rake, without an uncalled bet."""
        return self.end.pot

    def net(self, seat: int) -> Fraction | None:
        """What a seat wins or loses, with any cash-out."""
        if self.payout is None or self.setup.stacks is None:
            return None
        gains = self.payout.won[seat] + self.payout.cash_outs[seat]
        return self.end.stacks[seat] + gains - self.setup.stacks[seat]

    def ledger(self) -> RecordedLedger:
        awards = []
        if payout := self.payout:
            shares = tuple((seat, chips) for seat, chips in enumerate(payout.won) if chips)
            cashed = tuple((seat, chips) for seat, chips in enumerate(payout.cash_outs) if chips)
            awards.append(Award(payout.rake, shares, cashed))
        ledger = account(self.posts, self.start, self.played, awards)
        hand = replace(self.setup, line=ledger.line)
        return RecordedLedger(**vars(ledger), source=self.source, hand=hand)


def replay(record: Transcript, keep_names: bool = False, file: str = "") -> RecordedHand:
    """A recorded hand, played. One that does not add up is an InputError."""
    players, hand = seat_players(record)
    try:
        posts, start = hand.start()
    except InputError as error:
        raise InputError(str(error)) from None
    played, timeouts = _play(record, players, start)
    end = played.state.gathered() if played.state.actor is None else played.state
    payout = None
    if end.is_over:
        payout = settle(record, players, _unmatched(record, players, start, played), end)
    elif not record.may_be_partial:
        raise InputError("the actions stop before the hand is over")
    elif record.collected or _contradicts(record.final_stacks, players, played.state, end):
        raise InputError("the stated result is of a hand whose actions stop before it is over")
    seat_of = dict(zip(players, start.names, strict=True))
    cards = {seat_of[name]: record.cards[name] for name in players if name in record.cards}
    require_apart(played.board, *cards.values())
    source = Source(
        site=record.site,
        id=record.id,
        line=record.line,
        stated_pot=None if record.total is None else end.pot,
        hero=seat_of.get(_hero(record)),
        cards=cards,
        players=players if keep_names else None,
        tournament=record.is_tournament,
        file=file,
        timeouts=tuple(timeouts),
    )
    hero = "" if source.hero is None else "Hero" if record.are_names_seats else _hero(record)
    return RecordedHand(source, hand, posts, start, played, end, payout, players, hero)


def _unmatched(
    record: Transcript, players: tuple[str, ...], start: State, played: Played
) -> tuple[int, Fraction]:
    """The uncalled bet as the site sees it: it may take a whole call against a short big blind."""
    last = next((step for step in reversed(played.steps) if step.action), None)
    closing = last.after if last else start
    seat, chips = closing.uncalled or (0, ZERO)
    if closing.street is Street.PREFLOP and len(closing.with_chips) == 1 < len(closing.live):
        caller = closing.with_chips[0]
        own = [each for each in record.events if each.player == players[caller]]
        if len(own) == 1 and own[0].verb is Verb.CALL:
            return caller, chips + start.bets[caller] + own[0].chips - closing.bets[caller]
    return seat, chips


def _contradicts(stated: Mapping[str, Fraction], players: tuple[str, ...], *ends: State) -> bool:
    return bool(stated) and all(tuple(map(stated.get, players)) != end.stacks for end in ends)


def _hero(record: Transcript) -> str:
    """The player whom the site marks, or the only one whose cards are dealt face up."""
    if record.hero is not None:
        return record.hero
    return record.dealt[0] if len(set(record.dealt)) == 1 else "Hero" * ("Hero" in record.dealt)


def _play(record: Transcript, players: tuple[str, ...], state: State) -> tuple[Played, list[int]]:
    """Also the places of the timeouts."""
    steps: list[Step] = []
    timeouts: list[int] = []
    board: tuple[int, ...] = ()
    stated_top = ZERO
    unmarked = _unmarked_streets(record)

    def deal(cards: tuple[int, ...]) -> State:
        nonlocal board
        steps.append(dealt(state, state.next_street(), cards, board))
        board += cards
        return steps[-1].after

    for event in record.events:
        try:
            if unmarked and state.actor is None and not state.is_over:
                state = deal(unmarked.pop(0))
            seat = state.actor
            is_turn = seat is not None and players[seat] == event.player
            if event.verb is Verb.DEAL:
                state = deal(event.cards)
            elif is_turn or not _changes_nothing(state, event, players):
                action = _action(state, event, players, stated_top)
                stated_top = event.chips if event.verb is Verb.MAKE_IT else stated_top
                before, state = state, state.act(action, lenient=True)
                timeouts += [len(steps)] * event.is_away
                steps.append(Step(before, state, action))
        except InputError as error:
            raise fault_at(event.line, error.cause) from None
    while unmarked and state.is_over and len(state.live) > 1:
        state = deal(unmarked.pop(0))
    return Played(tuple(steps), state, board), timeouts


def _unmarked_streets(record: Transcript) -> list[tuple[int, ...]]:
    """The streets of a hand that gives its board only in the summary."""
    board = record.board
    if not board or any(event.verb is Verb.DEAL for event in record.events):
        return []
    return [cards for cards in (board[:3], board[3:4], board[4:5]) if cards]


def _changes_nothing(state: State, event: Event, players: tuple[str, ...]) -> bool:
    """Sites record turns that are no decision: of the last player with chips, or of one all-in."""
    if event.verb is Verb.CALL and state.is_over and state.street is Street.PREFLOP:
        return state.bets[players.index(event.player)] + event.chips == state.big_blind
    if event.verb not in (Verb.FOLD, Verb.CHECK, Verb.CHECK_OR_CALL):
        return False
    seat = players.index(event.player)
    return state.is_over or (seat in state.live and not state.stacks[seat])


def _action(state: State, event: Event, players: tuple[str, ...], stated_top: Fraction) -> Action:
    seat, verb, chips = state.actor, event.verb, event.chips
    if seat is None:
        return CHECK  # which `act` refuses, saying whether the street or the hand is over
    if players[seat] != event.player:
        raise InputError(f"{quoted(event.player)} acts, but it is {state.names[seat]}'s turn")
    if verb is Verb.FOLD:
        return FOLD
    if verb is Verb.CHECK:
        return CHECK
    if verb is Verb.CHECK_OR_CALL or (verb is Verb.CALL and chips == state.to_call):
        return state.passive
    if verb is Verb.ALL_IN:
        to = state.all_in_to
    else:
        to = chips if verb in (Verb.MAKE_IT, Verb.RAISE_TO) else state.bets[seat] + chips
    if event.is_all_in:
        to = min(to, state.all_in_to)
    if verb is Verb.RAISE_TO or (verb is not Verb.CALL and to > state.top_bet):
        wager = state.wager(to)
        if wager.all_in and to != wager.to:
            raise InputError(f"{quoted(event.player)} has only {decimal_text(wager.to)}")
        return wager
    # Against a short big blind a site may take the whole blind, and return the excess later.
    # A converter may overstate an all-in, and then the call of it.
    if to not in (state.top_bet, stated_top) and to != state.bets[seat] + state.to_call:
        raise InputError(f"the call should be {decimal_text(state.to_call)}")
    return CALL if state.to_call else CHECK
