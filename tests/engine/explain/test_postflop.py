"""A reason agrees with the numbers beside it."""

import re

import pytest

from tests.engine.seeded_cases import CASES, STREETS, case


@pytest.mark.parametrize("seed", [seed for seed in range(CASES) if STREETS[seed % 7] < 5])
def test_a_reason_before_the_river_names_the_main_action_and_quotes_its_numbers(seed):
    moves = {"Fold": "f", "Call": "c", "Check": "x", "Give": "x", "Slow": "xc"}
    for hand in case(seed)[-1]["hands"].values():
        why, ev, strategy = hand["why"], hand["ev"], hand["strategy"]
        main = [token[0] for token, share in strategy.items() if share == max(strategy.values())]
        assert set(main) & set(moves.get(re.match(r"\w+", why)[0], "bra")), why
        if quoted := re.search(r"(\d+)% equity at showdown", why):
            assert int(quoted[1]) == pytest.approx(100 * hand["equity"], abs=0.51), why
        if call := re.search(r"a call earns ([\d.]+) bb (more|less)", why):
            signed = float(call[1]) * (1 if call[2] == "more" else -1)
            assert signed == pytest.approx(ev["c"], abs=0.0052), why


@pytest.mark.parametrize("seed", [seed for seed in range(CASES) if STREETS[seed % 7] == 5])
def test_no_reason_on_the_river_contradicts_its_numbers(seed):
    for name, hand in case(seed)[-1]["hands"].items():
        why, ev, strategy = hand["why"], hand["ev"], hand["strategy"]
        role = re.match(r"[A-Za-z -]+?(?=:| \d)", why)[0]
        main = {token for token, share in strategy.items() if share == max(strategy.values())}
        wagers = {token: share for token, share in strategy.items() if token[0] in "bra"}
        quiet = max(value for token, value in ev.items() if token in "fxc")
        assert why.endswith(f"({', '.join(hand['rules'])})."), name
        if role in ("Check", "Give up", "Fold", "Slow play"):
            assert main & {"f" if role == "Fold" else "x"}, why
        elif role in ("Call", "Bluff-catch"):
            assert "c" in main, why
        else:
            gain = ev[max(reversed(wagers), key=wagers.get)] - quiet
            if stated := re.search(r"(?:and|it) earns ([\d.]+) bb (more|less)", why):
                assert float(stated[1]) * (1 if stated[2] == "more" else -1) == pytest.approx(
                    gain, abs=0.0052
                ), why
            if odds := re.search(r"folds (\d+)% where (\d+)%", why):
                assert (int(odds[1]) > int(odds[2])) == (gain > 0), why
        if quoted := re.search(r"(\d+)% equity (?:at showdown|and needs (-?\d+)%)", why):
            assert int(quoted[1]) == pytest.approx(100 * hand["equity"], abs=0.51), why
            if quoted[2] and quoted[1] != quoted[2]:
                ahead = int(quoted[1]) > int(quoted[2])
                assert ahead == (ev["c"] > 0), why
                assert ahead == (role != "Fold") or "so a call earns" in why, why
        if called := re.search(r"(\d+)% equity when called", why):
            # A bet that is behind when called is thin value only for a favourite.
            is_thin = role == "Thin value" and hand["equity"] > 0.5
            assert int(called[1]) >= (25 if is_thin else 50), why
