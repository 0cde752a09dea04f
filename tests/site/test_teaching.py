"""A question's table and its other versions, and a course's paths and glossary."""

import json
import re
from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.sheets.questions import plain_text
from feltwork.site.navigation import read_entry
from feltwork.site.teaching import variants
from feltwork.site.teaching.asking import question_card
from feltwork.site.teaching.glossary import read_glossary
from feltwork.site.teaching.outline import read_outline
from feltwork.site.teaching.spots import authored_spot, spot_of
from feltwork.site.teaching.variants import other_versions, own_versions
from feltwork.site.worksheets import read_worksheet

PRICE = {"name": "price", "ask": "Price?", "answer": "bet / (pot + 2 * bet)", "unit": "share"}


@pytest.fixture
def made(tmp_path, monkeypatch, cli):
    """`made(kind=…)` generates that fixture, and gives the worksheet."""
    monkeypatch.setattr(variants, "cache_folder", lambda: tmp_path / "cache" / "downloads")

    def make(**fixture):
        folder = tmp_path / "worksheets" / "mine"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "inputs.json").write_text(json.dumps({"format": 1} | fixture))
        run = cli("generate", folder)
        if run.code:
            raise InputError(run.err)
        assert cli("verify", folder).code == 0
        return read_worksheet(folder)

    return make


def asking(entry, **keys):
    givens = {"numbers": {"pot": 20, "bet": 15}, "cards": {"hand": "AhJh", "board": "Th6h2c"}}
    return {"kind": "questions", **givens, "questions": [entry]} | keys


def drawn(spot):
    """`*` marks the reader's seat, and brackets one that has folded."""
    seats = []
    for seat in spot.seats:
        parts = ["*" * (seat.name == spot.actor) + seat.name, seat.behind, seat.cards, seat.did]
        words = " ".join(filter(None, parts))
        seats.append(f"({words})" if seat.folded else words)
    return ", ".join(seats), spot.board, spot.pot


def tagged(text):
    """`{pot=12}` as a question prints a result."""
    return re.sub(r"\{([\w.]+)=(.*?)\}", r'<span data-key="results.x.\1">\2</span>', text)


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        (
            "{players=6} have {stack=40}. {seat=HJ}: {token=Raise to 2}. You are {actor=BTN}, "
            "with {pot=3.5} in the pot. You hold {hand=A5s}.",
            ("(UTG 40), HJ 40 Raise to 2, (CO 40), *BTN 40 As5s, SB 40, BB 40", "", "3.5"),
        ),
        (
            "{players=3} have {stack=9}. {seat=BTN}: {token=Raise to 2}. {seat=BB}: {token=Call}. "
            "{token=Q♠ 8♥ 3♦}. {seat=BB}: {token=Check}. You are {actor=BTN}, {pot=4.5}.",
            ("*BTN 9, (SB 9), BB 9 Check", "Qs8h3d", "4.5"),
        ),
        (
            "{board=K♦ 8♣ 3♠}, {pot=20}, {stack=60}. After “{seat=IP}: {token=Bet 20}” he folds. "
            "You are {actor=OOP}, with {cards=A♣ Q♦}.",
            ("*OOP 60 AcQd, IP 60", "Kd8c3s", "20"),
        ),
        ("He bets {bet=5} into {pot=10}.", ("Opponent Bet 5, *You", "", "10")),
        ("If you bet {bet=5} into {pot=10}?", ("Opponent, *You", "", "10")),
    ],
)
def test_a_table_has_what_its_question_says(prompt, expected):
    assert drawn(spot_of(tagged(prompt))) == expected


def test_a_final_pot_is_not_drawn_as_the_pot():
    spot = spot_of(tagged("You hold {hand=K9o}. It is {call=12}, for a final pot of {pot=27.5}."))
    assert (spot.pot, spot.notes) == ("", ["The final pot would be 27.5"])


def test_a_question_about_no_table_has_none():
    assert spot_of(tagged("You win {win_rate=5} over {hands=10,000}.")) is None


def test_every_table_of_ours_holds_only_numbers_that_its_question_prints(root):
    tables = 0
    for inputs in root.glob("worksheets/*/inputs.json"):
        for version in own_versions(read_worksheet(inputs.parent)).values():
            if not version.problem and (spot := spot_of(prompt := version.question["prompt"])):
                tables += 1
                texts = [spot.pot, *spot.notes, *(f"{s.behind} {s.did}" for s in spot.seats)]
                numbers = re.compile(r"\d(?:[\d,.]*\d)?").findall
                assert set(numbers(" ".join(texts))) <= set(numbers(plain_text(prompt))), prompt
    assert tables > 100


def test_an_author_draws_his_own_table_and_his_text_stays_text(made):
    seats = [{"name": "<b>CO", "stack": 90, "did": "Bet {bet}"}, {"name": "You", "cards": "{hand}"}]
    table = {"board": "{board}", "pot": "{pot + bet} bb", "seats": seats}
    version = own_versions(made(**asking(PRICE | {"table": table})))["price"]
    assert drawn(authored_spot(version.problem)) == (
        "<b>CO 90 Bet 15, *You AhJh",
        "Th6h2c",
        "35 bb",
    )
    assert "<b>CO" not in question_card("mine/price", version)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"board": "{pot}"}, r"questions\[0\].table.board: \"20\" is not cards"),
        ({"seats": [{"name": "A", "did": "{bat}"}]}, r"table.seats\[0\].did: .*bet"),
        ({"seats": [{"name": "BTN"}], "you": "BB"}, r"table.you: \"BB\" is no seat"),
    ],
)
def test_a_bad_table_is_refused_by_its_field(made, table, cause):
    with pytest.raises(InputError, match=cause):
        made(**asking(PRICE | {"table": table}))


def test_usual_names_make_a_table_unless_a_card_would_be_missing(made):
    def spot(story, **keys):
        sheet = made(**asking({"story": story, "parts": [PRICE]}, **keys))
        return authored_spot(own_versions(sheet)["price"].problem)

    assert drawn(spot("{hand} on {board}, for {pot}.")) == ("Opponent, *You AhJh", "Th6h2c", "20")
    assert spot("{hand} or {other}, for {pot}.", cards={"hand": "AhJh", "other": "2c2d"}) is None


def test_other_versions_are_right_for_their_own_numbers_and_are_drawn_once(made, monkeypatch):
    entry = PRICE | {"ask": "He bets {bet} into {pot}. Price?"}
    assert other_versions(made(**asking(entry)), ["price"]) == {"price": []}

    sheet = made(**asking(entry, vary={"numbers.bet": {"from": 5, "to": 40, "step": 5}}))
    others = other_versions(sheet, ["price"])["price"]
    bets = [int(re.findall(r"\d+", each.words)[0]) for each in others]
    assert len(set(bets) - {15}) == 6
    answers = [Fraction(each.question["answers"][0]["value"]) for each in others]
    assert answers == [Fraction(bet, 20 + 2 * bet) for bet in bets]

    monkeypatch.delattr(variants, "build_record")
    assert other_versions(sheet, ["price"])["price"] == others


def test_a_chart_offers_other_hands_at_the_same_decision(made):
    charts = [{"stack": 30, "line": "f f f f f r2 f", "hands": ["AA", "72o"]}]
    sheet = made(kind="preflop-charts", players=8, charts=charts)
    own = own_versions(sheet)["hand-a-a"].words
    others = [each.words for each in other_versions(sheet, ["hand-a-a"])["hand-a-a"]]
    assert len(set(others) - {own}) == 6
    assert {each.partition("You hold")[0] for each in others} == {own.partition("You hold")[0]}


def test_a_path_that_the_course_does_not_describe_is_refused():
    index = read_entry("index.md", "---\ncourse_paths: {cash: {title: Cash}}\n---\n")
    lesson = read_entry("a.md", "---\nworksheets: {r: x}\npaths: [cahs]\n---\n")
    assert [path.title for path in read_outline([lesson]).paths] == ["Cahs"]
    with pytest.raises(InputError, match=r'a\.md: paths: "cahs" is unknown; did you mean "cash"'):
        read_outline([index, lesson])


def test_a_glossary_word_is_known_by_its_spellings():
    text = "---\nspellings: {Out: [outs]}\n---\n| word | meaning |\n| :-- | --- |\n"
    text += "| Out | A card. |\n| bb | A sum. |\n| C++ (x) | Odd. |\n"
    terms = read_glossary("glossary.md", text)
    found = [
        re.findall(term.pattern, "Work out the Outs: 2 bb in the BB, C++ (x).") for term in terms
    ]
    assert found == [["Outs"], ["bb"], ["C++ (x)"]]
    with pytest.raises(InputError, match='spellings: "Out" is not in the table'):
        read_glossary("glossary.md", text.replace("| Out", "| Outer"))
