"""A sceptical reader: he holds each claim in a reason's words against the table beside them."""

import re
from decimal import ROUND_HALF_UP, Decimal

BB = r"(−?\d+\.\d\d)"
VERBS = {
    "f": "fold",
    "x": "check",
    "c": "(?:call|limp)",
    "b": "bet",
    "r": "raise",
    "a": "(?:go )?all-in",
}
MOVES_OF_ROLES = {
    **dict.fromkeys(("check", "give up", "showdown value"), "x"),
    **dict.fromkeys(("call", "limp", "bluff-catch"), "c"),
    **dict.fromkeys(("draw", "slow play"), "xc"),
    "fold": "f",
    "your choice": "fxcbra",
}
ONLY_CLASSIC = {"P3", "P4", "P5", "P6", "P9", "P10", "P11", "P13", "P14", "P16"}
RULE_CODE = re.compile(r"\b[FRAIPB]\d{1,2}\b(?![shdc])")


def shown(figure):
    return Decimal(str(figure)).quantize(Decimal("0.01"), ROUND_HALF_UP)


def read(number):
    return Decimal(number.replace("−", "-"))


def check_rules(record, is_classic):
    texts = [*record["summary"], *(hand["why"] for hand in record["hands"].values())]
    assert not [text for text in texts if RULE_CODE.search(text)]
    cited = {rule for each in (record, *record["hands"].values()) for rule in each["rules"]}
    assert not {r for r in cited if (r[0] == "B" if is_classic else r in ONLY_CLASSIC)}


def check_hand(record, hand, traits=()):
    """`traits` are those of the player to act."""
    why, strategy, figures = hand["why"], hand["strategy"], hand["figures"]
    action = hand["compares"][0]
    assert strategy[action] >= max(strategy.values()) - 0.0003
    assert action[0] in MOVES_OF_ROLES.get(hand["role"], "bra")
    assert re.match(rf"(?i)(.* (would|this hand) )?{VERBS[action[0]]}\b", why)
    assert "{" not in why
    assert (figures["equity"], figures["ev"]) == (hand["equity"], hand["ev"][action])
    allowed = {abs(shown(figure)) for figure in figures.values()}
    for number, is_percent in re.findall(r"(\d+(?:\.\d+)?)(%?)", why):
        assert read(number) / (100 if is_percent else 1) in allowed, number
    if len(hand["compares"]) == 2:
        check_verdict(record, hand, traits)
    check_argument(record, hand)


def check_verdict(record, hand, traits):
    why, ev, margin = hand["why"], hand["ev"], hand["margin"]
    action, rival = hand["compares"]
    verdict, own, other = re.split(r"\.(?!\d)", why)[0], shown(ev[action]), shown(ev[rival])
    lost = {token: round(max(ev[t] for t in record["actions"]) - ev[token], 4) for token in ev}
    lead = round(ev[action] - ev[rival], 4)
    if hand["role"] == "your choice":
        assert re.search(rf"earns {BB} bb, against {BB}", why).groups() == as_text(own, other)
        return
    if found := re.search(rf"is better: {BB} bb against {BB}", verdict):
        assert found.groups() == as_text(other, own)
        assert -lead > margin
    else:
        assert lost[action] <= margin, "it advises an action that is marked wrong"
        if found := re.search(rf"would lose {BB} bb|earns {BB} bb more than a fold", verdict):
            assert read(found[1] or found[2]) == own - other
            assert "f" in (action, rival)
        else:
            assert re.search(rf"{BB}(?: bb, against| and) {BB}", verdict).groups() == as_text(
                own, other
            )
    is_close = "it is close" in verdict or "about the same" in verdict
    if is_close or "within the model's error" in why:
        assert abs(lead) <= margin
    else:
        assert abs(lead) > margin, "it does not say that the choice is close"
    if re.match(r"[^:]* or ", verdict):
        assert hand["strategy"][rival] >= 0.0997
        assert lost[rival] <= margin
    for cost in re.findall(rf"(?:costs|gives up) {BB} bb", why):
        assert read(cost) == abs(own - other)
    if named := re.search(r"An? ([a-z ]+) player (?:would|will)", why):
        assert set(named[1].split(" and ")) <= set(traits)
        assert "he habit of" in why
    if found := re.search(r"(A raise|All-in) would earn more still", why):
        assert hand["best"][0] == ("r" if found[1] == "A raise" else "a")
        assert ev[hand["best"]] - ev[rival] > margin
    assert traits or "he habit of" not in why
    if found := re.search(rf"A (larger|smaller) bet would earn this hand {BB} bb more", why):
        sizes = [token for token in ev if token[0] in "ba"]
        best = max(sizes, key=ev.get)
        assert read(found[2]) == shown(ev[best]) - own
        assert (sizes.index(best) > sizes.index(action)) == (found[1] == "larger")


def as_text(*evs):
    return tuple(f"{ev + 0:.2f}".replace("-0.00", "0.00").replace("-", "−") for ev in evs)


def check_argument(record, hand):
    why, ev, equity = hand["why"], hand["ev"], 100 * shown(hand["equity"])
    is_river = len(record["board"]) == 10
    if found := re.search(r"(\d+)% equity(?:,| against (?!the hands)|\.)", why):
        assert int(found[1]) == equity
    if found := re.search(r"a call needs (\d+)%", why):
        spare, call = equity - int(found[1]), shown(ev["c"])
        if "makes up the difference" in why:
            assert spare < 0 < call
            assert not is_river
        elif "more bets are coming" in why or "can come in too" in why:
            assert spare > 0
            assert ev["c"] <= hand["margin"]
            assert not is_river
        elif record["board"]:
            assert spare * call >= 0
    if found := re.search(r"needs (\d+)% folds, and he folds (\d+)%", why):
        wager = next(token for token in hand["compares"] if token[0] in "bra")
        gain = shown(ev[wager] - max(ev[token] for token in ev if token in "fxc"))
        assert (int(found[2]) - int(found[1])) * gain >= 0 or abs(gain) <= Decimal("0.01")
    if found := re.search(r"(?:for|thin) value: with .*? you have (\d+)%", why):
        assert int(found[1]) > 50
    if found := re.search(r"but only (\d+)% against", why):
        assert int(found[1]) < min(equity, 50)
    if hand["role"] in ("semi-bluff", "draw") and record["board"]:
        assert re.search("(?<!backdoor flush) draw|gutshot", hand["hand"])
    assert not is_river or not re.search("draw|next card|protection|later", why)
