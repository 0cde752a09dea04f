"""The worksheets that the solver makes: their known values, their marking and their refusals."""

import hashlib
import json
from fractions import Fraction
from pathlib import Path

import pytest

from feltcheck.audit import audit_record
from feltcheck.certificate import prove
from feltcheck.folder import read_folder, verify_files
from feltwork.formats.errors import InputError
from feltwork.sheets.kind import find_kind
from feltwork.sheets.page.render import render_pages
from feltwork.sheets.record import build_record, data_files

WORKSHEETS = Path(__file__).parents[2] / "worksheets"


def results(name):
    return json.loads((WORKSHEETS / name / "results.json").read_bytes())["results"]


def fixture(kind, **changes):
    return {"format": 1, "kind": kind, **find_kind(kind).example, **changes}


def with_spot(kind, **changes):
    return fixture(kind, spot={**find_kind(kind).example["spot"], **changes})


def checked(inputs):
    """The results of a fixture, once its checker has passed them."""
    record = build_record(json.loads(json.dumps(inputs)))
    render_pages(record)
    files = {name: text.encode() for name, text in data_files(record).items()}
    audit = audit_record(json.dumps(inputs).encode(), files.pop("results.json"), *files.items())
    assert not audit.problems
    return record.results


def with_checksums(files):
    files = {name: data for name, data in files.items() if name != "SHA256SUMS"}
    sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files.items())
    return verify_files("altered", {**files, "SHA256SUMS": sums.encode()})


def test_the_toy_games_hold_their_known_values():
    formulas = [answer["formula"] for answer in results("clairvoyance-game")["answers"]]
    assert formulas == ["s ÷ (1 + s)", "1 ÷ (1 + s)", "s ÷ (1 + 2s)"]
    assert results("kuhn-poker")["value"] == "-1/18"
    assert results("kuhn-poker")["solver_value"] == pytest.approx(-1 / 18, abs=1e-4)
    thresholds = results("zero-one-game")["answers"]
    assert [answer["exact"] for answer in thresholds] == ["1/9", "5/9", "7/9"]
    assert [a["solver"] for a in thresholds] == pytest.approx([1 / 9, 5 / 9, 7 / 9], abs=0.003)


@pytest.mark.parametrize("game", ["clairvoyance", "zero-one"])
@pytest.mark.parametrize("bet", ["10%", "500%"])
def test_the_solver_confirms_the_algebra_at_the_extreme_sizes(game, bet):
    for answer in checked(fixture("toy-game", game=game, bet=bet)).answers:
        assert answer.solver == pytest.approx(float(answer.exact), abs=0.005)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("clairvoyance-game", '"s ÷ (1 + s)"', '"1 ÷ (2 + 2s)"'),
        ("kuhn-poker", '"exact": "1/3"', '"exact": "1/4"'),
        ("zero-one-game", '"exact": "5/9"', '"exact": "1/2"'),
    ],
)
def test_an_answer_that_is_no_equilibrium_is_rejected(name, right, wrong):
    files = read_folder(WORKSHEETS / name)
    altered = files["results.json"].replace(right.encode(), wrong.encode(), 1)
    assert "can do better" in " ".join(audit_record(files["inputs.json"], altered).problems)


def test_a_worse_strategy_is_rejected_with_its_checksums_and_even_its_claims_updated():
    files = read_folder(WORKSHEETS / "solved-river")
    assert with_checksums(files).ok
    certificate = json.loads(files["certificate.json"])
    # No page shows the answer to a raise, so only the best response can object.
    shares = certificate["strategy"]["x b10 a"]
    shares["f"], shares["c"] = shares["c"], shares["f"]
    report = with_checksums({**files, "certificate.json": json.dumps(certificate).encode()})
    assert "in certificate.json, exploitability is" in report.text()
    proof = prove("worse", certificate)
    for key, pair in (("values", proof.verdict.values), ("gains", proof.verdict.gains)):
        certificate[key] = dict(zip(("oop", "ip"), pair, strict=True))
    certificate["exploitability"] = proof.exploitability
    report = with_checksums({**files, "certificate.json": json.dumps(certificate).encode()})
    assert "in certificate.json, " not in report.text()
    assert "the strategy in certificate.json can be exploited" in report.text()


def test_the_certificate_of_another_spot_is_rejected():
    files = read_folder(WORKSHEETS / "node-lock")
    report = with_checksums({**files, "certificate-changed.json": files["certificate-plain.json"]})
    assert "is of another spot" in report.text()


def test_a_mixed_hand_is_never_a_single_answer_question():
    sheet, lock = results("solved-river"), results("node-lock")
    answers = [a for s in (sheet["solved"], lock["plain"], lock["changed"]) for a in s["answers"]]
    mixed = [answer for answer in answers if max(answer["share"].values()) < 0.9]
    assert mixed
    assert all(sum(answer["right"].values()) > 1 for answer in mixed)
    assert all(any(answer["right"].values()) for answer in answers)


def test_on_the_bubble_the_covered_player_calls_less_and_the_leader_shoves_more():
    sheet = results("turn-under-icm")
    chips, prizes = (
        [decision["grid"]["actions"][1]["share"] for decision in sheet[name]["decisions"]]
        for name in ("plain", "changed")
    )
    assert prizes[0] < chips[0] - 0.1
    assert prizes[1] > chips[1] + 0.1
    assert sheet["plain"]["decisions"][0]["needs"] == pytest.approx(15 / 42, abs=1e-4)


POLAR = {"oop": "QQ", "ip": "AA,JsTs,JhTh,JdTd,JcTc,8s6s,8h6h"}


def test_an_exploit_of_sixty_percent_folds_has_its_closed_form():
    lock = {"line": "x a", "strategy": {"f": "QQ:0.6"}}
    spot = {"ranges": POLAR, "sizes": {"river": {"ip": {"bet": ["a"]}}}, "locks": [lock]}
    inputs = with_spot("spot-comparison", **spot, tournament=None)
    sheet = checked({**inputs, "decisions": [{"line": "x", "hands": ["JsTs"]}]})
    assert sheet.changed.answers[0].ev["a"] == pytest.approx(20 / 5, abs=0.01)
    exploit = sheet.exploit
    found = exploit.balanced, exploit.exploiting, exploit.countered
    assert found == pytest.approx((15, (28 + 4) / 2, (40 - 20) / 2), abs=0.02)


def test_rake_raises_the_price_of_a_call():
    sheet = checked(with_spot("spot-comparison", tournament=None, rake={"percent": 10, "cap": 4}))
    needs = sheet.plain.decisions[0].needs, sheet.changed.decisions[0].needs
    assert needs == pytest.approx((20 / 60, 20 / 56), abs=1e-4)


def test_a_river_card_can_be_asked_about():
    inputs = with_spot(
        "solved-spot", board="Ks9d7h4c", sizes={"turn": {}, "river": {"ip": {"bet": ["a"]}}}
    )
    sheet = checked({**inputs, "decisions": [{"line": "x x 8d x", "hands": ["5h6h"]}]})
    assert sheet.solved.decisions[0].board == "Ks9d7h4c8d"
    assert sheet.solved.answers[0].equity == 1


def test_against_a_polar_range_the_mapping_loses_nothing_and_the_nearest_size_a_known_amount():
    assert results("missing-size-cost")["mapping"] == "9/16"
    sheet = checked(
        fixture("size-translation", ranges=POLAR, recorded="60%", neighbours=["50%", "75%"])
    )
    solved, _, larger, _ = sheet.replies
    assert (solved.calls, larger.calls) == pytest.approx((5 / 8, 4 / 7), abs=0.002)
    # Against too few calls every bluff bets: (1 + 3/5 × 4/7 + 3/7 − 3/5 × 4/7) ÷ 2 of the pot.
    assert larger.lost_at_worst == pytest.approx(
        20 * float(Fraction(5, 7) - Fraction(11, 16)), abs=0.005
    )
    assert larger.lost == pytest.approx(0, abs=0.005)


LOCK_BOTH = [{"line": "", "strategy": {"a": "AA"}}, {"line": "a", "strategy": {"f": "88"}}]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (fixture("toy-game", game="kuhn"), 'bet: must be "50%"'),
        (fixture("toy-game", bet="0%"), "bet: must be from 10%"),
        (fixture("solved-spot", target="2%"), "target: must be from"),
        (fixture("solved-spot", decisions=[]), "decisions: must hold 1 to 3"),
        (
            fixture("solved-spot", decisions=[{"line": "x b9", "hands": ["AhKh"]}]),
            "0].line: b9 is not",
        ),
        (
            fixture("solved-spot", decisions=[{"line": "x x", "hands": ["AhKh"]}]),
            "must end at a choice",
        ),
        (fixture("solved-spot", decisions=[{"line": "x", "hands": ["3h3d"]}]), "cannot hold 3h3d"),
        (fixture("solved-spot", decisions=[{"line": "x", "hands": ["Ah"]}]), "is not two cards"),
        (with_spot("solved-spot", rake={"percent": 5}), "spot.rake: belongs on"),
        (with_spot("spot-comparison", rake={"percent": 5}), "needs just one"),
        (with_spot("spot-comparison", tournament=None, locks=LOCK_BOTH), "one player's"),
        (
            with_spot(
                "spot-comparison",
                tournament=None,
                locks=[{"line": "", "strategy": {"x": "random"}}],
            ),
            "too seldom",
        ),
        (fixture("size-translation", recorded="20%"), "neighbours: must be one size below"),
        (fixture("size-translation", stack=20), "at most the stack"),
        (fixture("size-translation", board="Ks9d7h4c"), "board: must be a river"),
    ],
)
def test_a_bad_fixture_names_its_field(inputs, message):
    with pytest.raises(InputError) as caught:
        build_record(inputs)
    assert message in str(caught.value)
