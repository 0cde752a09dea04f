"""Check the flops that a sheet of many looks at closely: their hands, groups and buckets."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..certificate import Proof
from ..claims import Asked, Field, pick, row
from ..poker.best_response import Numbers, dot, times
from ..poker.cards import read_cards, spell
from ..poker.flops import LADDER, features, rung
from ..poker.spot_tree import IP, OOP
from ._flops import CLOSE, ManyFlops, tokens_of
from ._solved import check_study, hand_questions, marks, pot_shares

CLEAR_LEAD, LEAST_GROUP = 0.1, 0.03
# The weakest hand of each group that has a pair.
PAIRED = {
    "Two pair or better": "two pair",
    "Overpairs": "an overpair",
    "Top pair": "weak top pair",
    "Lower pairs": "an underpair",
}
GROUPS = (*PAIRED, "Draws", "Ace high", "The rest")
# The least equity of each bucket. A hand that falls short by no more than rounding is in it.
BUCKETS, HAIR = {"Strong": "3/4", "Good": "1/2", "Weak": "1/3", "Trash": "0"}, 1e-7


def check_close_ups(
    inputs: dict[str, Any], audit: Audit, sheet: ManyFlops, proofs: dict[str, Proof]
) -> None:
    decisions = inputs.get("decisions", [])
    if not decisions:
        audit.expect("results", {"studies": [], "close_ups": []})
        return
    for index, asked in enumerate(decisions):
        flop, key = spell(read_cards(asked["flop"])), f"results.close_ups.{index}"
        own = [{**asked, "line": sheet.place.line}]
        check_study(audit, f"results.studies.{index}", proofs[flop], own, sheet.target)
        audit.expect(key, close_up(sheet, flop, proofs[flop]), 2 * CLOSE)
        plays = [bucket["play"] for bucket in audit.read(f"{key}.buckets")]
        audit.expect(f"{key}.quietest_bucket", quietest(plays))
    audit.recomputed("on each flop with hands to play: every hand's equity, bucket and group")


def close_up(sheet: ManyFlops, flop: str, proof: Proof) -> dict[str, Any]:
    replay, chances, equities = proof.replay, [], []
    for seat in (OOP, IP):
        met = replay.met(seat, replay.start[1 - seat])
        won = pot_shares(replay, seat, replay.game.start, replay.start[1 - seat])
        chances.append([n / replay.deals(replay.start) for n in times(replay.start[seat], met)])
        equities.append([w / n if n else 0.0 for w, n in zip(won, met, strict=True)])
    names = [[bucket_of(equity) for equity in own] for own in equities]
    buckets = []
    for name, least in BUCKETS.items():
        members = [[float(each == name) for each in own] for own in names]
        shares = list(map(dot, chances, members))
        play = played(name, sheet, {flop: proof}, {flop: members[sheet.seat]})
        buckets.append({"name": name, "least": Fraction(least), "shares": shares, "play": play})
    return {
        "flop": flop,
        "equities": list(map(dot, chances, equities)),
        "buckets": buckets,
        "groups": list(groups(sheet, {flop: proof})),
    }


def bucket_of(equity: float) -> str:
    return next(name for name, least in BUCKETS.items() if equity + HAIR >= Fraction(least))


def group_of(holding: str, flop: str) -> str:
    for name, weakest in PAIRED.items():
        if rung(holding, flop) >= LADDER.index(weakest):
            return name
    if "a draw" in features(holding, flop):
        return "Draws"
    return "Ace high" if holding[0] == "A" else "The rest"


def played(
    name: str, sheet: ManyFlops, proofs: dict[str, Proof], parts: dict[str, Numbers]
) -> dict[str, Any]:
    share, actions = sheet.slice(proofs, parts)
    active = sum(actions[token] for token in sheet.tokens[1:])
    return {"name": name, "share": share, "actions": actions, "active": active}


def groups(sheet: ManyFlops, proofs: dict[str, Proof]) -> Iterator[dict[str, Any]]:
    members = {flop: [group_of(h, flop) for h in sheet.holdings(flop)] for flop in proofs}
    for name in GROUPS:
        parts = {flop: [float(group == name) for group in members[flop]] for flop in proofs}
        if round((group := played(name, sheet, proofs, parts))["share"], 6):
            yield group


def leader(rows: list[dict[str, Any]], field: str, sign: int, lead: float) -> str | None:
    for one in rows:
        gaps = [sign * one[field] - sign * other[field] for other in rows if other is not one]
        if gaps and min(gaps) > lead:
            return str(one["name"])
    return None


def quietest(rows: list[dict[str, Any]]) -> str | None:
    return leader([each for each in rows if each["share"] >= LEAST_GROUP], "active", -1, CLEAR_LEAD)


def verb(r: Field) -> str:
    return "continue" if r.scene.to_call else "bet"


def common(among: list[Field]) -> dict[str, str]:
    return {f"{group.name}": group.name() for group in among if group.share() >= LEAST_GROUP}


def close_up_questions(r: Field) -> Iterator[Asked]:
    for letter, study, close in zip("abc", r.studies, r.close_ups, strict=False):
        yield from hand_questions(f"flop-{letter}", study)
        if close.quietest_bucket:
            prompt = (
                f"… You are {r.scene.actor}. The flop is {close.flop}. … "
                f"Which does the solver {verb(r)} least often?"
            )
            options = common([bucket.play for bucket in close.buckets])
            yield pick(f"flop-{letter}-bucket", prompt, close.quietest_bucket, options)


def group_table(r: Field, heading: str, among: list[Field]) -> Iterator[str]:
    yield row(heading, "Share of the range", *r.scene.tokens)
    for group in among:
        if group.share():
            yield row(group.name, group.share, *(group.actions[token] for token in tokens_of(r)))


def close_up_key(r: Field) -> Iterator[str]:
    for study, close in zip(r.studies, r.close_ups, strict=True):
        yield f"… On {study.decisions[0].board}"
        yield from marks(study, 0)
        yield from group_table(r, "Bucket", [bucket.play for bucket in close.buckets])
        if close.quietest_bucket:
            yield f"It {verb(r)}s least often with: {close.quietest_bucket}."
        yield from group_table(r, "Hands", list(close.groups))
