"""A site that writes a hand as lines of English, described by the phrases that it uses."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial

from ...formats.errors import InputError
from .notation import AMOUNT, amount, known_cards, require_holdem
from .reader import Found, Reader, without_names
from .transcript import Transcript, fault_at

# A pattern that matches the start of a line, and what to call with the transcript. Named groups
# become arguments: `player` and `text` as they stand, `cards` as cards, `number` as a whole number,
# `all_in` as true, `fees` as the sum of its amounts, and any other as an amount. The first pattern
# that fits is taken.
Phrases = Mapping[str, Callable[..., None]]

_Meaning = Callable[[str], Callable[..., None] | None]

_STAKES = re.compile(rf"(?<![\w/.,:])({AMOUNT})/({AMOUNT})(?![0-9]*[/:])")
_BUTTON = re.compile(r"seat #?([0-9]{1,3}) is the button", re.IGNORECASE)
_TOURNAMENT = re.compile(r"Tourn|Trny|Table [0-9]+ \(")
_LONGEST_LINE = 1000
# The sites' words for these are alike enough to be shared.
_PRESENCE: Phrases = {
    r"(?:has|is) timed out|is sitting out|could not respond in time": Transcript.leave,
    r"has returned": Transcript.come_back,
}


@dataclass(frozen=True)
class Layout:
    """The heading is every line before the first seat. Lines that no phrase fits are chatter."""

    site: str
    header: str  # the first line, with a group `id`, and `site` if rooms share the layout
    game: str  # found in the heading of no-limit hold'em, and of no other game
    seat: str  # with the groups `number`, `player` and `chips`
    player: Phrases  # what follows a seated player's name and `after_name`
    dealer: Phrases  # every other line
    before_name: str = ""
    after_name: str = " "
    read_amount: Callable[[str], Fraction] = amount
    repeats_lines: bool = False  # the client may write a line with an amount several times over
    finish: Callable[[Transcript, str], None] | None = None  # given the hand's whole text

    def reader(self, is_last_resort: bool = False) -> Reader:
        return Reader(self.header, self._find, is_last_resort)

    def read_lines(self, hand: Transcript, lines: Iterable[tuple[int, str]]) -> None:
        """Enter numbered lines in a transcript whose seats are known."""
        # One name may begin with another, so the longest one is meant.
        names = tuple(sorted(hand.seats, key=len, reverse=True))
        lead = re.compile(self.before_name).match if self.before_name else None
        player_meaning, dealer_meaning = self._player_meaning, self._dealer_meaning
        fits_dealer = self._any_dealer_phrase.match
        try:
            for hand.at, text in lines:
                rest = text[led.end() :] if lead and (led := lead(text)) else text
                name = _speaker(rest, names) if rest.startswith(names) else None
                if name is not None and (enter := player_meaning(rest[len(name) :])):
                    enter(hand, name)
                elif fits_dealer(text) and (enter := dealer_meaning(text)):
                    enter(hand)
        except InputError as error:
            raise fault_at(hand.at, error.cause) from None

    def _find(self, text: str, first: int) -> Iterable[Found]:
        header = re.match(self.header, text)
        if header:
            site = header.groupdict().get("site") or self.site
            hand = Transcript(site, header["id"] or "", first)
            yield Found(first, hand.id, partial(self._read, hand, text))

    def _read(self, hand: Transcript, text: str) -> Transcript:
        lines = [line.strip()[:_LONGEST_LINE] for line in text.split("\n")]
        match_seat = re.compile(self.seat).match
        start = next((n for n, line in enumerate(lines) if match_seat(line)), len(lines))
        self._read_heading(hand, "\n".join(lines[: min(start, 20)]))
        end = start
        while end < len(lines) and (not lines[end] or lines[end][:4].lower() == "seat"):
            if seat := match_seat(lines[end]):
                hand.seat(int(seat["number"][:3]), seat["player"], self.read_amount(seat["chips"]))
                if lines[end].endswith("is sitting out"):
                    hand.leave(seat["player"])
            end += 1
        if not hand.seats:
            raise InputError("the hand lists no seats with their stacks")
        numbered = list(enumerate(lines, hand.line))[end:]
        if self.repeats_lines:
            numbered = [
                (number, line)
                for (number, line), last in zip(numbered, lines[end - 1 :], strict=False)
                if line != last or not line[-1:].isdigit()
            ]
        self.read_lines(hand, numbered)
        if self.finish:
            self.finish(hand, text)
        return hand

    def _read_heading(self, hand: Transcript, heading: str) -> None:
        require_holdem(heading, self.game)
        hand.is_tournament = _TOURNAMENT.search(heading) is not None
        if button := _BUTTON.search(heading):
            hand.button = int(button[1])
        if stakes := _STAKES.search(heading.split("Total number")[0]):
            hand.stakes = self.read_amount(stakes[1]), self.read_amount(stakes[2])

    @cached_property
    def _player_meaning(self) -> _Meaning:
        return self._meanings({**self.player, **_PRESENCE}, self.after_name)

    @cached_property
    def _dealer_meaning(self) -> _Meaning:
        return self._meanings(self.dealer, "")

    @cached_property
    def _any_dealer_phrase(self) -> re.Pattern[str]:
        """One quick test for chatter, which seldom recurs as it holds players' names."""
        return re.compile("|".join(map(without_names, self.dealer)), re.IGNORECASE)

    def _meanings(self, phrases: Phrases, lead: str) -> _Meaning:
        """Most lines of a history recur, so what each means is remembered."""
        patterns = [
            (re.compile(f"(?:{lead})(?:{phrase})", re.IGNORECASE).match, enter)
            for phrase, enter in phrases.items()
        ]

        @lru_cache(maxsize=1 << 13)
        def meaning(text: str) -> Callable[..., None] | None:
            for match, enter in patterns:
                if found := match(text):
                    groups = found.groupdict().items()
                    facts = {key: self._fact(key, each) for key, each in groups if each is not None}
                    return partial(enter, **facts)
            return None

        return meaning

    def _fact(self, key: str, text: str) -> object:
        match key:
            case "player" | "text":
                return text
            case "all_in":
                return True
            case "cards":
                return known_cards(text)
            case "number":
                return int(text[:3])
            case "fees":
                return sum(map(self.read_amount, re.findall(AMOUNT, text)), Fraction(0))
        return self.read_amount(text)


def _speaker(text: str, names: tuple[str, ...]) -> str | None:
    for name in names:
        if text.startswith(name) and not text[len(name) : len(name) + 1].isalnum():
            return name
    return None


def ignore(hand: Transcript, player: str = "") -> None:
    """For a line that would otherwise fit a later phrase."""


def refusal(cause: str) -> Callable[..., None]:
    """For a line that shows that the hand cannot be read."""

    def refuse(hand: Transcript, player: str = "") -> None:
        raise InputError(cause)

    return refuse


def require_total(hand: Transcript, text: str) -> None:
    has_summary = "SUMMARY" in text or "Summary" in text
    if hand.total is None or not has_summary:
        cause = "its summary states no total pot" if has_summary else "it has no summary"
        raise InputError(f"the hand is cut short: {cause}")


def require_winner(hand: Transcript, text: str) -> None:
    if not hand.collected:
        raise InputError("the hand is cut short: it names no winner")
