"""Playing cards of a four-colour deck. Suits are paths, so they need no font."""

from ..tags import Ref, key_of, value_of
from .canvas import MUTED, PAPER, Layer, Picture

# Each outline fills a square of 20 pixels.
SUITS = {
    "c": (
        "#1B7A3D",
        "M10 0a4.6 4.6 0 0 0-3.7 7.3a4.7 4.7 0 1 0 2.6 6.9C8.7 17 8 18.6 6.4 20h7.2"
        "C12 18.6 11.3 17 11.1 14.2a4.7 4.7 0 1 0 2.6-6.9A4.6 4.6 0 0 0 10 0z",
    ),
    "d": ("#1565C0", "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0z"),
    "h": (
        "#C62828",
        "M10 19.5C7 15 .5 11.5 .5 6C.5 0 8.5-1 10 5C11.5-1 19.5 0 19.5 6C19.5 11.5 13 15 10 19.5z",
    ),
    "s": (
        "#1A1A1A",
        "M10 0C7 4.5 1 7.5 1 12c0 4.5 5.8 5.3 8 2C8.8 17 8 18.6 6.4 20h7.2"
        "C12 18.6 11.2 17 11 14c2.2 3.3 8 2.5 8-2C19 7.5 13 4.5 10 0z",
    ),
}
WIDTH, HEIGHT, GAP = 36, 50, 4


def _split(cards: Ref) -> list[str]:
    text = "".join(value_of(cards).split())
    return [text[start : start + 2] for start in range(0, len(text), 2)]


def draw_cards(layer: Layer, x: float, y: float, cards: Ref, scale: float = 1) -> None:
    """Cards that the record holds as text, such as "Kd8c3s". Each is 36 × 50 at a scale of one."""
    row = layer.layer(x, y).layer(transform=f"scale({scale})", data_cards=key_of(cards))
    for index, (rank, suit) in enumerate(map(tuple, _split(cards))):
        colour, outline = SUITS[suit]
        card = row.layer(index * (WIDTH + GAP))
        card.box(0, 0, WIDTH, HEIGHT, rx=4, fill=PAPER, stroke=MUTED)
        card.text(WIDTH / 2, 21, rank, 21, anchor="middle", bold=True, fill=colour)
        card.path(outline, fill=colour, transform="translate(8 25.5)")


def cards_picture(cards: Ref) -> Picture:
    """Cards alone, to stand in a page."""
    width = len(_split(cards)) * (WIDTH + GAP) - GAP
    picture = Picture("Cards", cards, (max(width, 0) + 2, HEIGHT + 2))
    draw_cards(picture, 1, 1, cards)
    return picture
