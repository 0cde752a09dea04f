"""A paper cut into pages, by the height that each block will take in the widest font."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from ...page.tags import Ref, value_of
from ...prompts import grouped, precision, sign
from ...questions import Question, plain_text
from .record import Paper

# In millimetres, as _sheet.css and page.html set them.
_PAGE, _MASTHEAD, _TITLE_LINE, _KEY_TITLE, _FOOTER = 249, 10, 9, 11, 20
_LINE, _RULED, _HEADING, _GAP, _BLANK = 5, 7.5, 10, 3, 8
_LETTERS, _TITLE_LETTERS = 100, 34  # that fit a line
_OPENING = "The paper is worth 100 points. Where there is a choice, circle one letter."
_OPTION = 10  # letters that the space round an option is worth


@dataclass
class Block:
    """A question, with all above it that must not be left at the foot of a page."""

    item: Ref
    question: Question
    heads: Ref | None = None  # the part that it opens
    methods: Sequence[str] = field(default_factory=list)
    givens: str = ""
    ask: str = ""
    is_grouped: bool = False
    opens_page: bool = False
    opens_key_page: bool = False

    @property
    def precision(self) -> str:
        return precision(self.question.unit, f"{self.item.within}" if self.item.within else "")

    @property
    def sign(self) -> str:
        return sign(self.question.unit)

    @property
    def has_short_options(self) -> bool:
        labels = [plain_text(answer.label) for answer in self.question.answers]
        return sum(len(label) + _OPTION for label in labels) <= _LETTERS


def layout(r: Ref) -> dict[str, object]:
    paper: Paper = value_of(r)
    blocks = [block for part in r.parts for block in _blocks(r, part)]
    title = ceil(len(paper.title or " ") / _TITLE_LETTERS) * _TITLE_LINE + 2 * _GAP
    room = _PAGE - _MASTHEAD - title - _height(f"{paper.instructions or ''} {_OPENING}")
    key_room: float = _PAGE - _MASTHEAD - _KEY_TITLE
    for block in blocks:
        if (height := _on_paper(block, paper.lines)) > room and block is not blocks[0]:
            block.opens_page, room = True, _PAGE - _MASTHEAD
        room -= height
        if (height := _in_key(block) + _FOOTER * (block is blocks[-1])) > key_room:
            block.opens_key_page, key_room = block is not blocks[0], _PAGE - _MASTHEAD
        key_room -= height
    return {"blocks": blocks, "heading": "Paper"}


def _blocks(r: Ref, place: Ref) -> Iterator[Block]:
    part = value_of(place)
    items = [item for item in r.questions if item.part == part.number]
    blocks = [Block(item, part.question(value_of(item))) for item in items]
    blocks[0].heads = place
    blocks[0].methods = part.methods if r.methods else []
    waiting = iter(blocks)
    for group in grouped([block.question.prompt for block in blocks]):
        for index, (ask, block) in enumerate(zip(group.asks, waiting, strict=False)):
            block.ask, block.is_grouped = ask, bool(group.givens)
            block.givens = "" if index else group.givens
            yield block


def _height(markup: str) -> float:
    lines = [plain_text(line).strip() for line in re.split("<br>|</p>", markup)]
    return sum(ceil(len(line) / _LETTERS) * _LINE for line in lines) + 1.5 * markup.count("</p>")


def _on_paper(block: Block, lines: int) -> float:
    above = _HEADING * bool(block.heads) + sum(_height(box) + 2 * _GAP for box in block.methods)
    above += _height(block.givens) + _GAP if block.givens else 0
    if block.question.form == "number":
        below = lines * _RULED + _BLANK
    elif block.has_short_options:
        below = _LINE + 1
    else:
        below = sum(_height(f"(A) and {answer.label}") + 1 for answer in block.question.answers)
    return above + _GAP + _height(f"10a. {block.ask} 10 points") + below


def _in_key(block: Block) -> float:
    asked = block.question
    right = " or (A) ".join(answer.label for answer in asked.answers if answer.right)
    return _HEADING * bool(block.heads) + 2 + _height(f"10a. {right} (10 points) {asked.working}")
