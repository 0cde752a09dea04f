"""A coach's own questions: numbers from formulas, decisions by EV, and plain choices."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

from ...kind import Kind
from ...page.pictures.bars import MARGIN, text_width
from ...page.pictures.canvas import FELT, MUTED, PAPER, RULE, WASH, Picture
from ...page.pictures.cards import GAP, WIDTH, draw_cards
from ...page.tags import Ref, key_of, value_of
from ...questions import Answer, Option, Question, Slip, decision, number, pick, plain_text
from .fixture import Questions
from .results import PARTS, Results, compute

# For the page breaks: millimetres, and the characters in a line of a wide font.
_PAGE, _LINE, _RULED, _CARDS, _CHARACTERS = 232, 5, 7.5, 12, 98
_UNITS = {"bb": " bb", "chips": " chips"}


def questions(r: Ref) -> Iterator[Question]:
    return (_question(problem, q) for problem in r.problems for q in problem.questions)


def _question(problem: Ref, q: Ref) -> Question:
    name, unit = value_of(q.name), value_of(q.unit)
    prompt = f"{problem.story} {q.ask}" if problem.story else f"{q.ask}"
    within = None if value_of(q.within) is None else q.within
    said = [(value_of(r.mistake) or "", f"{r.feedback}" if r.feedback else "") for r in q.replies]
    replies = list(zip(q.replies, said, strict=True))
    if q.form == "number":
        slips = [Slip(reply.value, *why) for reply, why in replies]
        working = f"{q.working}" if q.working else f"The answer is {q.answer}."
        return number(name, prompt, q.answer, unit, working, slips, within)
    if q.form == "decision":
        options = [Option(f"{reply.label}", reply.value, *why) for reply, why in replies]
        worth = " ".join(f"{reply.label}: {reply.value}." for reply in q.replies)
        return decision(name, prompt, options, unit, f"{q.working}" if q.working else worth, within)
    options = [Option(f"{reply.label}", place, *why) for place, (reply, why) in enumerate(replies)]
    working = f"{q.working}" if q.working else f"The answer is: {q.replies[q.right].label}"
    return pick(name, prompt, q.right, options, working)


@dataclass(frozen=True)
class Part:
    """A question as the template prints it. `wrong` pairs each explained slip with its reply."""

    worked: Ref
    numeral: str
    right: str
    wrong: list[tuple[str, Ref]]
    in_a_row: bool  # whether its choices are short enough to share a line


@dataclass(frozen=True)
class Block:
    """A problem, or as much of it as its page holds."""

    problem: Ref
    place: int
    parts: list[Part]
    opens_page: bool


def layout(r: Ref) -> dict[str, object]:
    parts = [[_part(p, place) for place in range(len(p.questions))] for p in r.problems]
    opening = 38 + _height(r.method)  # the title, a long summary, and the method
    closing = 22 + _height(r.assumptions, r.limits)
    return {
        "letters": ascii_uppercase,
        "asked": _blocks(r, parts, opening, 0, in_key=False),
        "answered": _blocks(r, parts, 10, closing, in_key=True),
    }


def _part(problem: Ref, place: int) -> Part:
    worked = problem.questions[place]
    answers = _question(problem, worked).answers
    if worked.form == "number":
        unit = _UNITS.get(value_of(worked.unit), "")
        slips = {key_of(reply.value): reply for reply in worked.replies}
        right = f"{answers[0].label}{unit}."
        wrong = [(answer.label + unit, slips[str(answer.key)]) for answer in answers[1:]]
    else:
        lettered: list[tuple[str, Answer, Ref]] = list(
            zip(ascii_uppercase, answers, worked.replies, strict=False)
        )
        right = " or ".join(f"({n}) {answer.label}" for n, answer, _ in lettered if answer.right)
        right += "" if plain_text(right).endswith((".", "!", "?")) else "."
        wrong = [(f"({n})", reply) for n, a, reply in lettered if a.mistake or a.feedback]
    width = sum(len(value_of(reply.label) or "") + 12 for reply in worked.replies)
    numeral = f"({PARTS[place]}) " if len(problem.questions) > 1 else ""
    return Part(worked, numeral, right, wrong, width <= _CHARACTERS)


def _blocks(
    r: Ref, parts: list[list[Part]], used: float, closing: float, in_key: bool
) -> list[Block]:
    """Pages are broken here and not by the printer, so that each has its heading."""
    blocks: list[Block] = []
    for place, (problem, own) in enumerate(zip(r.problems, parts, strict=True)):
        has_cards = not in_key and any(fact.cards for fact in problem.facts)
        head = 3 + _height(problem.story) + _CARDS * has_cards
        heights = [_answer_height(part) if in_key else _asking_height(part) for part in own]
        heights[-1] += closing * (place == len(parts) - 1)
        whole = head + sum(heights)
        for index, (part, height) in enumerate(zip(own, heights, strict=True)):
            needed = height if index else whole if whole <= _PAGE else head + height
            opens_page = bool(blocks) and used + needed > _PAGE
            if opens_page or not index:
                blocks.append(Block(problem, place, [], opens_page))
                used = head + (0 if opens_page else used)
            blocks[-1].parts.append(part)
            used += height
    return blocks


def _asking_height(part: Part) -> float:
    q = part.worked
    if q.form == "number":
        return _height(q.ask) + 2 * _RULED + 1
    labels = _LINE + 1 if part.in_a_row else _height(*(reply.label for reply in q.replies))
    return _height(q.ask) + labels + _RULED * (q.form == "decision") + 1


def _answer_height(part: Part) -> float:
    q, answer = part.worked, plain_text(part.right)
    notes = [f"{value_of(r.mistake)} {value_of(r.feedback)}".ljust(20) for _, r in part.wrong]
    return _height(q.ask, answer + value_of(q.working), *notes) + 1


def _height(*paragraphs: Ref | str) -> float:
    texts = [value_of(each) if isinstance(each, Ref) else each for each in paragraphs]
    return sum(_LINE * ceil((len(text) + 6) / _CHARACTERS) + 1 for text in texts if text)


def pictures(r: Ref) -> dict[str, Picture]:
    """The givens of the first problem that prints any. No answer shows."""
    facts = next((list(problem.facts) for problem in r.problems if problem.facts), [])
    if not facts:
        return {"cover.svg": _choices_picture()}
    rows = [[f for f in facts if f.cards][:3], [f for f in facts if not f.cards][:4]]
    rows = [row for row in rows if row]
    about = tuple(part for row in rows for f in row for part in (f.name, ": ", f.text, ". "))
    picture = Picture("What you are given", about)
    picture.text(MARGIN, 42, "What you are given", 22, bold=True, fill=FELT)
    for index, row in enumerate(rows):
        _draw_facts(picture, row, 68 + 140 * index if len(rows) > 1 else 130)
    return {"cover.svg": picture}


def _draw_facts(picture: Picture, facts: list[Ref], top: float) -> None:
    needs = [
        len(f.cards) / 2 * (WIDTH + GAP) if f.cards else max(text_width(f.text, 28), 60)
        for f in facts
    ]
    room, left = picture.width - 2 * MARGIN - 40 * len(facts) + 12, float(MARGIN)
    scale = min(room / sum(needs), 1.4)
    for fact, need in zip(facts, needs, strict=True):
        width = room * need / sum(needs)
        picture.box(left, top, width + 28, 126, rx=8, fill=WASH)
        size = min(15, 15 * width / text_width(fact.name, 15))
        picture.text(left + 14, top + 28, fact.name, size, fill=MUTED)
        if fact.cards:
            draw_cards(picture, left + 14, top + 42, fact.cards, round(scale, 2))
        else:
            picture.text(left + 14, top + 88, fact.text, 28 * scale, bold=True)
        left += width + 40


def _choices_picture() -> Picture:
    picture = Picture("Choose an answer", "Three lettered choices, none of them marked.")
    picture.text(MARGIN, 42, "Choose an answer", 22, bold=True, fill=FELT)
    for index, (letter, width) in enumerate(zip("ABC", (420, 300, 360), strict=True)):
        top = 76 + 88 * index
        picture.box(MARGIN, top, picture.width - 2 * MARGIN, 72, rx=8, fill=WASH)
        picture.box(MARGIN + 16, top + 16, 40, 40, rx=20, fill=FELT)
        picture.text(MARGIN + 36, top + 44, letter, 22, anchor="middle", bold=True, fill=PAPER)
        picture.box(MARGIN + 76, top + 30, width, 12, rx=6, fill=RULE)
    return picture


KIND = Kind(
    title="Questions",
    summary="Questions of your own, with answers worked out from your formulas.",
    topic="Counting",
    fixture=Questions,
    example={
        "summary": "Work out what a bluff needs, and then what it earns.",
        "numbers": {"pot": 60, "bet": 45, "folds": "48%"},
        "formulas": {"bluff": "folds * pot - (1 - folds) * bet"},
        "questions": [
            {
                "story": "On the river you bluff {bet} bb into a pot of {pot} bb.",
                "parts": [
                    {
                        "name": "break-even",
                        "ask": "How often must he fold for the bluff to break even?",
                        "answer": "bet / (pot + bet)",
                        "unit": "share",
                        "wrong": [
                            {"answer": "bet / (pot + 2 * bet)", "mistake": "Using his price"}
                        ],
                    },
                    {
                        "name": "bluff-or-check",
                        "ask": "He folds {folds} of the time, and a check never wins. Do you bet?",
                        "unit": "bb",
                        "choices": [{"label": "Check", "ev": 0}, {"label": "Bet", "ev": "bluff"}],
                    },
                ],
            },
            {
                "name": "best-bluffs",
                "ask": "Which hands make the best river bluffs?",
                "choices": [
                    {"label": "Those that cannot win by checking", "right": True},
                    {"label": "Those that beat his bluffs", "mistake": "Wasting showdown value"},
                ],
                "working": "A hand that cannot win a showdown gives up nothing by betting.",
            },
        ],
        "shuffle": 1,
    },
    compute=compute,
    results=Results,
    questions=questions,
    pictures=pictures,
    layout=layout,
    tables={},
    standalone=False,
)
