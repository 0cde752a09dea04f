"""`feltwork leaks`: bots with and without a fault, bad files, and the way on to exercises."""

import base64
import json
import zipfile
from urllib.parse import parse_qsl

import pytest

from feltcheck.folder import verify_folder
from feltwork.study.leaks import sample
from feltwork.table.history import archives
from feltwork.web.dispatch import call
from tests.study.leaks.hands import history
from tests.study.leaks.test_grading import TO_THE_RIVER

STEAL = "f f f r2.5 f f"
CALLS_TOO_WIDE = "you call with hands that should fold"
STRONG = ("AhAd", "KhKd", "QhQd", "AhKh", "JhJd")


@pytest.fixture
def leaks(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(texts, *flags):
        (tmp_path / "hands.txt").write_text("".join(texts))
        return cli("leaks", "hands.txt", "--workers", 1, *flags)

    return run


def folds(hands=STRONG, **more):
    return [history(STEAL, "BB", cards, number=n, **more) for n, cards in enumerate(hands)]


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        (sample.no_fault, []),
        (sample.overfolds_big_blind, [("defend", "you fold hands that should call")]),
        (sample.never_three_bets, [("defend", "you call with hands that should 3-bet")]),
    ],
)
def test_a_bot_shows_its_fault_and_no_other(leaks, fault, found):
    """Three seats bring the blinds round often. tests/benchmarks/leaks.py plays every table."""
    report = leaks(sample.sample_history(450, 1, fault, "spin3", 100), "--flops", 0, "--json").json
    assert sorted({(leak["spot"][:6], leak["words"]) for leak in report["leaks"]}) == found
    losses = [each["loss_bb"] for each in report["decisions"]]
    assert (report["hands"], losses) == (450, sorted(losses, reverse=True))


def test_a_leak_has_its_count_and_interval_and_three_mistakes_are_too_few(leaks):
    report = leaks(folds((*STRONG, "7c2d")), "--json").json
    [leak] = report["leaks"]
    assert (leak["spot"], leak["count"], leak["mistakes"]) == ("defend-big-blind", 6, 5)
    assert leak["loss_bb"] == pytest.approx(
        sum(d["loss_bb"] for d in report["decisions"]), abs=0.01
    )
    assert 0 < leak["interval"][0] < leak["loss_bb"] < leak["interval"][1]
    few = leaks(folds(STRONG[:3]))
    assert "No leak is found" in few.out
    assert "The sample is too small to tell" in " ".join(few.out.split())


def test_one_misclick_does_not_name_a_leak_that_is_a_habit(leaks):
    calls = [history("r2.5 f f f c f Ks9d4c f", "SB", "7c2d", number=n) for n in range(6)]
    misclick = history("r2.5 f f f f f", "SB", "AhAd", number=9)
    [leak] = leaks([*calls, misclick], "--flops", 0, "--json").json["leaks"]
    first, second = leak["faults"]
    assert (leak["words"], first["loss_bb"] < second["loss_bb"]) == (CALLS_TOO_WIDE, True)


def test_limps_that_cannot_be_graded_get_a_note(leaks):
    limps = [history("c r4 f f f f f", "UTG", "7c2d", number=n) for n in range(4)]
    assert "In 4 hands you limp" in leaks(limps, "--json").json["notes"][0]


def test_hands_of_one_number_are_told_apart_and_each_can_be_opened():
    limp = history("c r4 f f f f f", "UTG", "7c2d", stacks=(100, 99.5, 80, 100, 100, 100))
    text = (limp + history(STEAL, "BB", "AhAd")).encode()
    files = [{"name": "a.txt", "content": base64.b64encode(text).decode()}]
    fold, *limped = call("leaks.show", {"files": files})["rows"]
    line = limp.count("\n") + 1
    assert (fold["hand"], fold["table"]["line"]) == (f"1 (a.txt, line {line})", STEAL)
    assert [(row["hand"], row["cards"], row["table"]) for row in limped] == [
        ("1", "7c2d", None)
    ] * 2
    assert "99.5" in json.dumps(call("ledger.show", limped[0]["ledger"]))


def test_a_leak_becomes_a_verified_worksheet_of_other_hands_and_a_drill(leaks, tmp_path):
    [leak] = leaks(folds(), "--worksheet", "sheet", "--json").json["leaks"]
    assert verify_folder(tmp_path / "sheet").ok
    charts = json.loads((tmp_path / "sheet/results.json").read_bytes())["results"]["charts"]
    answers = [answer for chart in charts for answer in chart["answers"]]
    assert {chart["line"] for chart in charts} == {"f f f r2.5 f"}
    assert len({a["hand"] for a in answers} - {"AA", "KK", "QQ", "AKs", "JJ"}) == len(answers) == 12
    assert sum(answer["right"]["f"] for answer in answers) == 4
    keys = dict(
        parse_qsl(leak["trainer"].partition("/tools/trainer/#")[2].removesuffix("&format=1"))
    )
    drills = [call("trainer.deal", keys | {"seed": seed})["spot"] for seed in range(3)]
    assert {drill["line"] for drill in drills} == {"f f f r2.5 f"}
    assert len({drill["cards"] for drill in drills}) == 3
    refused = leaks(folds(), "--worksheet", "other", "--leak", 2)
    assert (refused.code, (tmp_path / "other").exists()) == (2, False)


def test_the_largest_pots_come_first_and_are_not_graded_twice(leaks, tmp_path):
    bets = {"5h3h": 4, "6h3h": 5, "6h5h": 6, "5s3s": 7, "6s5s": 3}
    calls = [
        history(f"{TO_THE_RIVER[:-1]}{bet} c", "BB", cards, number=bet)
        for cards, bet in bets.items()
    ]
    first = leaks(calls, "--flops", 1, "--json").json
    assert {each["hand"] for each in first["decisions"] if each["street"] == "river"} == {"7"}
    assert (first["flops"], len(first["ungraded"])) == ({"graded": 1, "waiting": 4}, 16)
    [job] = (tmp_path / ".cache/leaks").glob("[!.]*")
    stored = job.stat().st_mtime_ns
    leak = leaks(calls, "--flops", 4, "--worksheet", "sheet", "--json").json["leaks"][0]
    assert (leak["spot"], leak["words"]) == ("river-defend", CALLS_TOO_WIDE)
    assert (job.stat().st_mtime_ns, verify_folder(tmp_path / "sheet").ok) == (stored, True)


def test_what_cannot_be_used_is_named_and_the_rest_is_reported(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    hand = history(STEAL, "BB", "7c2d", number=77)
    broken = hand.replace("RivalUTG: folds\nRivalHJ: folds", "RivalHJ: folds\nRivalUTG: folds")
    omaha = hand.replace("Hold'em No Limit", "Omaha Pot Limit")
    (tmp_path / "a.txt").write_text("".join([*folds(), broken, omaha, folds()[0]]))
    (tmp_path / "b.txt").write_text("".join(folds(STRONG[:2], name="Bob")))
    with zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.txt", hand * 100)
    run = cli("leaks", tmp_path, "--json")
    report = run.json
    assert (report["hands"], len(report["leaks"]), len(report["skipped"])) == (5, 1, 3)
    for message in ("hand 77: a player acts, but", "Omaha is not no-limit", "c.zip: unpacks to"):
        assert message in run.err
    assert [(h["hands"], h["chosen"]) for h in report["heroes"]] == [(5, True), (2, False)]
    assert "2 heroes" in report["notes"][0]
    assert "copies of others: 1 hand" in report["notes"][1]
    text = cli("leaks", tmp_path)
    assert text.out.startswith("5 hands; 2 hands and 1 file could not be read.")
    assert not [name for name in ("Alice", "Bob", "Rival") if name in run.out + text.out + text.err]
    assert "2 Bob" in cli("leaks", tmp_path, "--names").out
    assert cli("leaks", tmp_path, "--hero", 2, "--json").json["hands"] == 2
    assert cli("leaks", tmp_path, "--hero", "Bob", "--hero", 1, "--json").json["hands"] == 7


def test_any_player_can_be_the_hero_but_one_is_needed(leaks):
    watched = [hand.replace("Dealt to", "") for hand in folds()]
    assert leaks(watched).err.startswith("hero: is needed")
    assert leaks(watched, "--hero", "Carol").err.startswith('hero: "Carol" is neither')
    report = leaks(watched, "--hero", "RivalBTN", "--json").json
    assert (report["stats"]["steal"]["count"], report["decisions"]) == (5, [])
    assert "does not give the player’s cards" in report["ungraded"][0]["cause"]
    assert "Nothing is graded, so no leak" in leaks(watched, "--hero", "RivalBTN").out
