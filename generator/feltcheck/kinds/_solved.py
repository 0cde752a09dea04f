"""Check what the solver's worksheets show, by replaying their certificates or stored flops."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

from ..audit import ROUNDING, Audit
from ..certificate import METHOD, OUTSIDE, Proof, prove, read_certificate
from ..claims import Asked, Field, grid, row, shaded
from ..flop_solves import FlopReplay
from ..poker.best_response import Numbers, Replay, added, dot, times
from ..poker.cards import read_cards, spell
from ..poker.grids import expect_grid
from ..poker.marks import SOLVER_FLOOR, first_format_margin
from ..poker.ranges import read_range, without
from ..poker.sizes import amount_text
from ..poker.spot_game import Place, read_game
from ..poker.spot_tree import FLOP, IP, OOP, RIVER, SEATS, STREETS
from ..reading import UnreadableError, share
from ._hands import hand_question, hands_at

FLOP_TARGET, LATER_TARGET = "0.1%", "0.02%"
RAREST_DECISION = 0.01


def is_flop(spot: dict[str, Any]) -> bool:
    return len(read_cards(spot["board"])) == FLOP


def target_of(inputs: dict[str, Any]) -> Fraction:
    return share(inputs.get("target") or (FLOP_TARGET if is_flop(inputs["spot"]) else LATER_TARGET))


def proven(audit: Audit, name: str, spot: dict[str, Any], target: Fraction) -> Proof:
    """The attached certificate, which must be of this spot and must reach the target."""
    proof = prove(name, read_certificate(name, audit.attachment(name)))
    if proof.replay.game != read_game(spot):
        raise UnreadableError(f"{name} is of another spot than inputs.json")
    audit.problems += [f"in {name}, {problem}" for problem in proof.problems]
    audit.require(
        proof.exploitability <= target + proof.within,
        f"the strategy in {name} can be exploited for {proof.exploitability:.4%} of the pot, "
        f"and the target is {float(target):.4%}",
    )
    audit.recomputed(f"{METHOD}, from {name}")
    audit.cannot_check(OUTSIDE)
    return proof


# From a question's place in its list, an end of the flop's betting and a card, to a turn's proof.
Onward = Callable[[int, Replay, Place, str], Proof]


def onward(audit: Audit, name: str, spot: dict[str, Any]) -> Onward:
    """A question past the flop has a certificate: of the turn, with the ranges that get there."""

    def prove_turn(index: int, flop: Replay, end: Place, card: str) -> Proof:
        file, node = f"{name}-{'abc'[index]}.json", end.node.dealt
        written = read_certificate(file, audit.attachment(file))["spot"]["ranges"]
        arriving = flop.ranges_at(end)
        chance = flop.deals(arriving) / flop.deals(flop.start)
        audit.require(chance >= RAREST_DECISION - ROUNDING, f"{file} is of too rare a line")
        for seat, side in enumerate(SEATS):
            due = dict(zip(flop.game.ranges[seat], arriving[seat], strict=True))
            held = without(read_range(written[side]), end.board)
            is_alike = all(abs(held.get(h, 0) - due.get(h, 0)) <= ROUNDING for h in {*due, *held})
            audit.require(is_alike, f"in {file}, {side} has not the range that the flop leaves")
        behind = {side: flop.game.stacks[seat] - node.paid for seat, side in enumerate(SEATS)}
        turn = {
            **spot,
            "board": "".join(end.board) + card,
            "pot": node.pot,
            "stack": node.all_in,
            "ranges": written,
            "initiative": None if node.leader is None else SEATS[node.leader],
            "tournament": spot.get("tournament") and {**spot["tournament"], "behind": behind},
            "locks": [],
        }
        return proven(audit, file, turn, share(LATER_TARGET))

    return prove_turn


def check_setting(
    audit: Audit, spot: dict[str, Any], with_offers: bool = True, with_board: bool = True
) -> None:
    start = read_game(spot, tuple(STREETS)).start
    rules, offers = start.node.rules, []
    for (street, seat, move), sizes in rules.sizes.items():
        if sizes and move != "donk" and street >= len(start.board) and with_offers:
            texts = ["all-in" if u == "a" else (amount_text(n) if n else "") + u for u, n in sizes]
            offer = {"street": STREETS[street], "seat": SEATS[seat].upper(), "move": move}
            offers.append({**offer, "sizes": ", ".join(texts)})
    setting = {"board": "".join(start.board) * with_board, "pot": rules.pot, "stack": rules.stack}
    audit.expect("results.setting", {**setting, "offers": offers})
    for seat, side in enumerate(SEATS):
        shown = audit.read(key := f"results.setting.ranges.{seat}")
        audit.require(
            read_range(shown) == read_range(spot["ranges"][side]), f"{key} is another range"
        )
        audit.expect(key, shown)


def check_study(
    audit: Audit,
    key: str,
    proof: Proof,
    questions: list[dict[str, Any]],
    target: Fraction,
    later: Onward | None = None,
) -> None:
    game = proof.replay.game
    audit.expect(f"{key}.values", proof.verdict.values, proof.within)
    audit.expect(f"{key}.exploitability", proof.exploitability, proof.within)
    audit.expect(f"{key}.pot_worth", [game.pot_worth(OOP), game.pot_worth(IP)], 1e-6)
    done = 0
    for index, question in enumerate(questions):
        hands = [spell(read_cards(hand)) for hand in question["hands"]]
        rows = {hand: f"{key}.answers.{done + n}" for n, hand in enumerate(hands)}
        place, at = game.start.follow(question["line"]), f"{key}.decisions.{index}"
        audit.expect(at, {"line": place.line, "steps": steps(game.start, place)})
        own, aim = proof, target
        if later and len(game.start.board) == FLOP < len(place.board):
            dealt = place.tokens.index(place.board[FLOP])
            end = game.start.follow(" ".join(place.tokens[:dealt]))
            own, aim = later(index, proof.replay, end, place.board[FLOP]), share(LATER_TARGET)
            place = own.replay.game.start.follow(" ".join(place.tokens[dealt + 1 :]))
        chance = _check_decision(audit, at, own.replay, place)
        _check_answers(audit, rows, own, place, chance)
        _check_marking(audit, at, rows, place, own.replay.game.pot_worth(actor(place)), aim)
        audit.expect(f"{at}.note", question.get("note"))
        for entry in rows.values():
            audit.expect(f"{entry}.decision", index)
        done += len(hands)
    if any(question.get("note") for question in questions):
        audit.cannot_check("the notes, which are the author's own")


def actor(place: Place) -> int:
    if place.node.actor is None:
        raise UnreadableError(f'nobody is to act after "{place.line}"')
    return place.node.actor


def steps(start: Place, place: Place) -> list[dict[str, str | None]]:
    """Who did what on the way to a place."""
    told, here = [], start
    for token in place.tokens:
        seat = None if here.node.actor is None else SEATS[here.node.actor].upper()
        told.append({"seat": seat, "token": token})
        here = here.after(token)
    return told


def frequencies(replay: Replay, place: Place) -> list[float]:
    """The share of the actor's range that takes each action."""
    own = replay.ranges_at(place)[actor(place)]
    return [dot(own, shares) / (sum(own) or 1) for shares in replay.strategy[place.line].values()]


def check_grid(audit: Audit, key: str, replay: Replay, place: Place) -> None:
    def by_holding(numbers: Numbers) -> dict[str, float]:
        return dict(zip(replay.game.ranges[actor(place)], numbers, strict=True))

    strategy = {token: by_holding(shares) for token, shares in replay.strategy[place.line].items()}
    expect_grid(audit, key, by_holding(replay.ranges_at(place)[actor(place)]), strategy)


def _check_decision(audit: Audit, key: str, replay: Replay, place: Place) -> float:
    """Returns the chance of getting here."""
    game, node, seat = replay.game, place.node, actor(place)
    dealt = [replay.without(side, replay.start[side], place.board[-1]) for side in (OOP, IP)]
    chance = replay.deals(replay.ranges_at(place)) / replay.deals(dealt)
    audit.require(chance >= RAREST_DECISION - ROUNDING, f"{key} is too rare to ask about")
    needs = None
    if node.to_call and (node.street == RIVER or max(node.bets) == node.all_in):
        win, _, loss = game.payoffs(seat, node.children["c"])
        needs = (game.payoffs(seat, node)[-1] - loss) / ((win - loss) or 1)
    decision = {
        "board": "".join(place.board),
        "actor": SEATS[seat].upper(),
        "pot": node.pot,
        "to_call": node.to_call,
        "needs": needs,
        "chance": chance,
    }
    audit.expect(key, decision, ROUNDING)
    check_grid(audit, f"{key}.grid", replay, place)
    return chance


def _check_answers(
    audit: Audit, rows: dict[str, str], proof: Proof, place: Place, chance: float
) -> None:
    replay, seat = proof.replay, actor(place)
    opposing, unit = replay.ranges_at(place)[1 - seat], float(replay.game.pot_worth(seat))
    met, won = replay.met(seat, opposing), pot_shares(replay, seat, place, opposing)
    giving_up = replay.game.payoffs(seat, place.node)[-1]
    after = {t: replay.values(seat, place.after(t), opposing)[0] for t in place.node.children}
    # The rounding of a whole range weighs more on the part of it that gets here.
    doubt = proof.within / max(chance, RAREST_DECISION)
    for hand, entry in rows.items():
        i = list(replay.game.ranges[seat]).index(hand)
        shares = {token: column[i] for token, column in replay.strategy[place.line].items()}
        evs = {token: unit * (values[i] / met[i] - giving_up) for token, values in after.items()}
        audit.expect(entry, {"cards": hand, "share": shares}, 2 * ROUNDING)
        audit.expect(f"{entry}.equity", won[i] / met[i], ROUNDING + doubt)
        audit.expect(f"{entry}.ev", evs, ROUNDING + doubt * unit)


def pot_shares(replay: Replay, seat: int, place: Place, opposing: Numbers) -> Numbers:
    """For each holding, the opposing weight that it beats over the runouts. A tie is half."""
    if isinstance(replay, FlopReplay):
        return replay.pot_shares(seat, opposing)
    if len(place.board) == RIVER:
        return replay.showdown(seat, place.board, opposing, (1, 0.5, 0))
    rivers = []
    for card in place.unseen:
        left = replay.without(1 - seat, opposing, card)
        won = replay.showdown(seat, (*place.board, card), left, (1, 0.5, 0))
        rivers.append(replay.without(seat, won, card))
    return times(added(rivers), [1 / (len(place.unseen) - 4)] * len(rivers[0]))


def _check_marking(
    audit: Audit, key: str, rows: dict[str, str], place: Place, unit: Fraction, target: Fraction
) -> None:
    """The marks follow from the EVs as the record has them, which were checked before."""
    least = SOLVER_FLOOR * place.node.pot / place.node.rules.pot
    margin = unit * max(least, 2 * target / max(audit.read(f"{key}.chance"), RAREST_DECISION))
    for entry in rows.values():
        answer = audit.read(entry)
        lost = {token: max(answer["ev"].values()) - ev for token, ev in answer["ev"].items()}
        audit.expect(f"{entry}.lost", lost, ROUNDING)
        right = {token: answer["lost"][token] <= audit.read(f"{key}.margin") for token in lost}
        audit.expect(f"{entry}.right", right)
    if audit.read("format") == 1:
        margin = first_format_margin(margin, map(audit.read, rows.values()))
    audit.expect(f"{key}.margin", margin, ROUNDING)


def hand_questions(name: str, study: Field) -> Iterator[Asked]:
    for index, d in enumerate(study.decisions):
        for letter, hand in zip(ascii_lowercase, hands_at(index, study.answers), strict=False):
            prompt = f"… You are {d.actor}, with {hand.cards}. What do you do? …"
            asked = f"{name}-{ascii_lowercase[index]}-{letter}"
            yield hand_question(asked, prompt, d.grid, hand.ev, d.margin)


def situation(d: Field) -> str:
    """The heading of a decision in the key."""
    return f"… You are {d.actor}, with {d.pot} in the pot…"


def marks(study: Field, index: int) -> Iterator[str]:
    """A decision's grid, and the table of its hands with the right choices shaded."""
    d = study.decisions[index]
    tokens = [action.token() for action in d.grid.actions]
    yield grid(d.grid)
    yield row("Hand", "Equity", *(action.token for action in d.grid.actions))
    for hand in hands_at(index, study.answers):
        cells = (shaded(f"{hand.ev[t]} {hand.share[t]}", hand.right[t]) for t in tokens)
        yield row(hand.cards, hand.equity, *cells)
    needs = "" if d.needs() is None else f"A call needs {d.needs} equity."
    yield f"{needs} Any choice within {d.margin} of the best is right."
