"""`flop-report` and `rule-of-thumb`: their figures against other sources, and their refusals."""

import json
import shutil
from itertools import combinations

import numpy as np
import pytest

from feltcheck.audit import audit_record
from feltcheck.reading import UnreadableError
from feltwork.cards.deck import COMBO_NAMES, COMBOS, parse_cards
from feltwork.cards.evaluator import hand_strengths
from feltwork.cards.ranges import parse_range
from feltwork.formats.errors import InputError
from feltwork.formats.records import load
from feltwork.sheets.folder.generate import generate_folder
from feltwork.solver.postflop.solve import solve
from feltwork.tree.spot import Spot
from tests.sheets.flop_sheets import FLOP, SPOT, made, must_not_solve, write

TWO_FLOPS = [FLOP, "9s7s5s:2"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("report"), "flop-report", flops=TWO_FLOPS)
    made(folder)
    return folder


@pytest.fixture
def folder(report, tmp_path):
    return shutil.copytree(report, tmp_path / "sheet")


def test_the_sheet_agrees_with_the_command_on_any_line(folder, cli, tmp_path):
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    flags = ("--boards", ",".join(TWO_FLOPS), "--target", 0.1, "--workers", 1, "--line", "x b50%")
    printed = cli("flops", tmp_path / "spot.json", "--out", tmp_path / "out", *flags, "--json").json
    asked = [{"flop": "3s8sKs", "hands": ["ThTd"]}]
    write(folder, "flop-report", flops=TWO_FLOPS, line="x b50%", decisions=asked)
    sheet = made(folder, must_not_solve)
    for name in ("flops", "textures"):
        for ours, theirs in zip(sheet[name], printed[name], strict=True):
            assert (ours["name"], ours["weight"]) == (theirs["name"], theirs["weight"])
            assert ours["actions"] == pytest.approx(theirs["actions"], abs=1e-3)
            assert ours["equity"] == pytest.approx(theirs["oop_equity"], abs=1e-5)
    assert sum(group["share"] for group in sheet["groups"]) == pytest.approx(1, abs=1e-5)


def test_a_rule_that_copies_the_solver_loses_nothing_beyond_the_error(folder):
    bets = solve(load(Spot, SPOT), 0.1).at("x").strategy["b5"]
    clauses = [
        f"bet {name} {share:.2%} of the time"
        for name, share in zip(COMBO_NAMES, bets, strict=True)
        if share > 1e-4
    ]
    rules = ["; ".join(clauses), "check everything"]
    write(folder, "rule-of-thumb", flops=[FLOP], rules=rules)
    results = made(folder)
    copy, passive = (rule["overall"] for rule in results["rules"])
    assert copy["by_rule"] == pytest.approx(copy["by_solver"], abs=1e-3)
    assert copy["least"] == 0
    assert copy["loss"] <= 0.001
    assert copy["most"] < passive["least"]
    assert results["cheapest"] == "A"


def deals(spot):
    """Each pair of an OOP and an IP hand, with IP's share of the pot over every runout."""
    flop = parse_cards(spot["board"])
    oop, ip = (parse_range(text).without(flop).combos for text in spot["ranges"].values())
    for first, second in ((a, b) for a in oop for b in ip if not {*COMBOS[a]} & {*COMBOS[b]}):
        deck = sorted(set(range(52)) - {*flop, *COMBOS[first], *COMBOS[second]})
        boards = [(*flop, *runout) for runout in combinations(deck, 2)]
        his, ours = (hand_strengths([(*COMBOS[h], *b) for b in boards]) for h in (first, second))
        yield first, second, np.mean((ours > his) + (ours == his) / 2)


def test_buckets_agree_with_every_deal_played_out(folder):
    asked = [{"flop": FLOP, "hands": ["AhAd"]}]
    write(folder, "flop-report", flops=[FLOP], decisions=asked)
    (close_up,) = made(folder, must_not_solve)["close_ups"]
    dealt = [(oop, ip, (1 - share, share)) for oop, ip, share in deals(SPOT)]
    for seat in (0, 1):
        equities = [
            np.mean([other[2][seat] for other in dealt if other[seat] == deal[seat]])
            for deal in dealt
        ]
        counts, _ = np.histogram(equities, [0, 1 / 3, 1 / 2, 3 / 4, 1])
        shares = [bucket["shares"][seat] for bucket in close_up["buckets"]]
        assert np.count_nonzero(counts) > 1
        assert shares == pytest.approx(counts[::-1] / len(dealt), abs=1e-6)
        assert close_up["equities"][seat] == pytest.approx(np.mean(equities), abs=1e-6)


def test_a_rule_s_sheet_asks_about_the_solver_s_own_play(folder):
    keys = {"flops": [FLOP], "decisions": [{"flop": FLOP, "hands": ["AhAd", "7h6h"]}]}
    free = made(write(folder, "flop-report", **keys), must_not_solve)
    ruled = made(write(folder, "rule-of-thumb", rules="check everything", **keys))
    assert (ruled["studies"], ruled["close_ups"]) == (free["studies"], free["close_ups"])


def test_a_loss_agrees_with_a_plain_best_response(tmp_path):
    """IP checks it down or bets 5 into 10, and OOP folds or calls it down."""
    spot = SPOT | {"sizes": {"flop": {"ip": {"bet": ["50%"]}}, "turn": {}, "river": {}}}
    dealt = list(deals(spot))

    def against_a_best_response(bets):
        """IP's chips, when each OOP hand takes the answer that leaves him fewer."""
        won = sum((1 - bets[ip]) * 10 * share for _, ip, share in dealt)
        for hand in {oop for oop, _, _ in dealt}:
            met = [(bets[ip], share) for oop, ip, share in dealt if oop == hand]
            won += min(sum(b * 10 for b, _ in met), sum(b * (20 * s - 5) for b, s in met))
        return won / len(dealt)

    def best_response_to(calls):
        won = 0
        for hand in {ip for _, ip, _ in dealt}:
            met = [(calls[oop], share) for oop, ip, share in dealt if ip == hand]
            betting = sum(c * (20 * s - 5) + (1 - c) * 10 for c, s in met)
            won += max(betting, sum(10 * s for _, s in met))
        return won / len(dealt)

    # Any two strategies pin the game's value between these, whoever found them.
    solution = solve(load(Spot, spot), 0.002)
    floor = against_a_best_response(solution.at("x").strategy["b5"])
    ceiling = best_response_to(solution.at("x b5").strategy["c"])
    assert ceiling - floor < 0.001
    valued = parse_range("AA,AKs,JsTs,7s6s").weights  # top pair or better, listed by eye
    loss = (floor - against_a_best_response([float(weight) for weight in valued])) / 10
    rule = "bet top pair or better, check the rest"
    write(tmp_path, "rule-of-thumb", spot=spot, flops=[FLOP], rules=rule, target="0.01%")
    (costed,) = made(tmp_path)["rules"]
    assert loss > 0.01
    assert costed["overall"]["loss"] == pytest.approx(loss, abs=2e-4)
    assert costed["overall"]["least"] - 1e-4 <= loss <= costed["overall"]["most"]
    assert costed["bb_per_hundred"] == pytest.approx(100 * 10 * loss, abs=0.2)


def test_a_reworded_rule_solves_nothing_and_another_rule_s_solve_is_rejected(folder):
    keys = {"flops": [FLOP], "line": "x b50%"}
    write(folder, "rule-of-thumb", rules="jam flushes, call any pair, fold the rest", **keys)
    (before,) = made(folder)["rules"]
    reworded = "With a flush, go all-in. Fold no pair; otherwise call."
    write(folder, "rule-of-thumb", rules=reworded, **keys)
    assert made(folder, must_not_solve)["rules"][0]["overall"] == before["overall"]
    inputs, results, solves = (
        (folder / f"{name}.json").read_bytes().replace(b"Fold no pair", b"Fold air")
        .replace(b"a flush,", b"top pair,")
        for name in ("inputs", "results", "solves")
    )  # fmt: skip
    with pytest.raises(UnreadableError, match="played as it says"):
        audit_record(inputs, results, ("solves.json", solves))


RULE = {"flops": [FLOP], "rules": "bet everything"}
SUITED = SPOT | {"ranges": {"oop": "AhKh", "ip": "22+"}}
WIDE = {"pot": 6, "stack": 97, "ranges": {"oop": "random", "ip": "random"}}


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("flop-report", {}, 'needs either "flops"'),
        ("flop-report", {"sample": 201}, "sample: a worksheet takes 1 to 200"),
        ("flop-report", {"sample": 200, "spot": WIDE}, "keeps at most"),
        ("flop-report", {"flops": ["Ks7h"]}, 'flops: "Ks7h" is not a flop'),
        ("flop-report", {"sample": 2, "spot": SUITED}, "spot.ranges: name suits"),
        ("flop-report", {"sample": 2, "line": "x x"}, "line: must end at a decision"),
        (
            "flop-report",
            {"sample": 2, "spot": SPOT | {"rake": {"percent": 5}}},
            "spot.rake: has no",
        ),
        (
            "flop-report",
            {"flops": [FLOP], "decisions": [{"flop": "AsKsQs", "hands": ["AhAd"]}]},
            "decisions[0].flop: is not among this sheet's: Ks8s3s",
        ),
        ("rule-of-thumb", RULE | {"rules": []}, "rules: must hold 1 to 3"),
        ("rule-of-thumb", RULE | {"rules": ["check", "bet 75%"]}, 'rules[1]: in "bet 75%"'),
        (
            "rule-of-thumb",
            RULE | {"rules": "bet any pair, check sets"},
            '"check sets" never applies',
        ),
        ("rule-of-thumb", {"sample": 2, "rules": "bet AhAd"}, "rules[0]: names suits"),
        ("rule-of-thumb", RULE | {"line": "x b5", "rules": "jam flushes"}, '"fold the rest"'),
    ],
)
def test_a_bad_fixture_is_refused_before_any_solve(tmp_path, kind, keys, message):
    with pytest.raises(InputError) as caught:
        generate_folder(write(tmp_path, kind, **keys), watch=must_not_solve)
    assert message in str(caught.value)
