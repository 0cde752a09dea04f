"""The line notation: `r2.5 f c Ks7h2d x b60% c / x a`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..cards.deck import CARD_NAMES, cards_text, parse_cards
from ..formats.errors import InputError, quoted
from .sizes import Unit, parse_line_size
from .state import Action, Move, State, Street

MAX_TOKENS = 500


@dataclass(frozen=True)
class Step:
    """One token of a line, played. It is an action, or else the deal of a street."""

    before: State
    after: State
    action: Action | None
    cards: tuple[int, ...] = ()

    @property
    def token(self) -> str:
        return self.action.token if self.action else cards_text(self.cards) or "/"


@dataclass(frozen=True)
class Played:
    """A line that the rules allow, and where it leads."""

    steps: tuple[Step, ...]
    state: State
    board: tuple[int, ...]  # the cards that are known

    @property
    def text(self) -> str:
        """The line with every size as an amount."""
        return " ".join(step.token for step in self.steps)


def play(start: State, line: str, board: tuple[int, ...] = (), lenient: bool = False) -> Played:
    """Play a line from `start`, where `board` is dealt already. `lenient` is as in `State.act`.

    >>> from fractions import Fraction
    >>> from .setup import heads_up
    >>> play(heads_up(Fraction(20), Fraction(100)), "x b60% c / x b75% c 9c x a").text
    'x b12 c / x b33 c 9c x a'
    """
    tokens = line.split()
    if len(tokens) > MAX_TOKENS:
        raise InputError(f"has {len(tokens)} tokens; the limit is {MAX_TOKENS}")
    steps: list[Step] = []
    state = start
    for place, token in _numbered(tokens):
        try:
            if token == "/" or _is_cards(token):
                # A line that starts after the flop may open by naming its board.
                opening = not steps and not board and token != "/" and start.street > Street.PREFLOP
                steps.append(deal(state, token, board, opening))
            else:
                action = parse_action(token, state)
                steps.append(Step(state, state.act(action, lenient), action))
        except InputError as error:
            raise InputError(f"token {place}, {quoted(token)}: {error.cause}") from None
        state, board = steps[-1].after, board + steps[-1].cards
    return Played(tuple(steps), state, board)


def action_words(token: str) -> str:
    """An action, or a bare `b` or `r`, in words.

    >>> action_words("r7.5"), action_words("b")
    ('Raise to 7.5', 'Bet')
    """
    verb = {"f": "Fold", "x": "Check", "c": "Call", "a": "All-in", "b": "Bet", "r": "Raise"}
    return f"{verb[token[0]]}{' to' * (token[0] == 'r' and token != 'r')} {token[1:]}".strip()


def parse_action(token: str, state: State) -> Action:
    """The action that a token means at a decision. Whether it is legal is for `State.act`."""
    word = token.lower()
    if word in ("f", "x", "c"):
        return Action(Move(word))
    if word != "a" and not re.match(r"[br].", word):
        raise InputError("is not f, x, c, a, a bet (b12, b60%), a raise (r15, r3x), cards or /")
    if state.actor is None:
        return state.passive  # which `act` refuses, saying whether the street or the hand is over
    if word == "a":
        return state.wager(state.all_in_to) if state.all_in_to > state.top_bet else state.passive
    size = parse_line_size(word[1:])
    action = state.wager(size.total(state))
    if word[0] != action.move.value:
        situation = "there is a bet already" if state.top_bet else "there is no bet to raise"
        raise InputError(f"{situation}, so this is written {action.move.value}{size}")
    if size.unit in (Unit.CHIPS, Unit.BIG_BLINDS) and size.total(state) > state.all_in_to:
        return Action(action.move, size.total(state))  # a mistake, not an all-in
    return action


def _is_cards(token: str) -> bool:
    return re.match(r"(10|[2-9tjqka])[cdhs♣♦♥♠]", token, re.IGNORECASE) is not None


def _numbered(tokens: list[str]) -> Iterator[tuple[int, str]]:
    """Tokens with their places. A flop typed card by card, `Ks 7h 2d`, is one token."""
    index = 0
    while index < len(tokens):
        three = tokens[index : index + 3]
        spaced_flop = len(three) == 3 and all(_is_cards(t) and len(t) <= 3 for t in three)
        yield index + 1, "".join(three) if spaced_flop else tokens[index]
        index += 3 if spaced_flop else 1


def deal(state: State, token: str, board: tuple[int, ...], opening: bool = False) -> Step:
    """The next street, dealt as cards or as `/`. An `opening` deal is the current street's."""
    after = state if opening else state.next_street()
    return dealt(state, after, () if token == "/" else parse_cards(token), board)


def dealt(state: State, after: State, cards: tuple[int, ...], board: tuple[int, ...]) -> Step:
    """The step to the start of a street, whose cards may be unknown."""
    if not cards:
        return Step(state, after, None)
    due = after.street.board_size - (0 if after is state else state.street.board_size)
    if len(cards) != due:
        expected = "one card" if due == 1 else f"{due} cards"
        raise InputError(f"the {after.street.label} is {expected}, not {len(cards)}")
    for card in cards:
        if card in board:
            raise InputError(f"{CARD_NAMES[card]} is on the board already")
    return Step(state, after, None, cards)
