"""Check a snapshot of the engine: its choices are taken as given, and the rest follows."""

from fractions import Fraction
from math import ceil
from typing import Any

from ...audit import ROUNDING, Audit
from ...poker.betting import STREETS
from ...poker.cards import read_cards, spell
from ...poker.classes import CLASS_OF
from ...poker.grids import expect_grid
from ...poker.ranges import read_range
from ...poker.spot_game import Game, read_game
from ...poker.spot_tree import SEATS
from ...poker.tables import Table, asked_table, checked_errors
from ...reading import UnreadableError, number, read_json
from .answers import check_answer
from .asked import questions, worked_key
from .lines import Replay, from_spot, from_table
from .trust import check_sane, count_evs
from .values import DOUBT, NEAR, Figures, check_early, check_river, check_wager

__all__ = ["check", "questions", "worked_key"]

LABELS = ["heuristic"]
TRAITS = ("tight", "loose", "passive", "aggressive")


def check(inputs: dict[str, Any], audit: Audit) -> None:
    choices = read_json("choices.json", audit.attachment("choices.json"), exact=True)
    if choices.get("format") != 1:
        raise UnreadableError("choices.json is not of format 1")
    hand = inputs.get("hand") or {}
    game = None if hand else read_game(inputs["spot"], boards=(3, 4, 5))
    if game:
        _check_setting(audit, inputs, game)
    else:
        table = _check_table(audit, hand)
    if audit.read("format") > 1 and all(d["board"] for d in audit.read("results.decisions")):
        audit.expect("results.model_error", None)
    combos = enumerate(audit.read("results.combos"))
    places = {(row["decision"], row["cards"]): f"results.combos.{at}" for at, row in combos}
    answered = 0
    for index, asked in enumerate(inputs["decisions"]):
        key, chosen = f"results.decisions.{index}", choices["decisions"][index]
        turn = from_spot(game) if game else from_table(*table)
        turn.play(asked["line"], chosen)
        _check_line(audit, key, turn, asked, hand)
        names = {h: h if turn.board else CLASS_OF[h] for h in turn.ranges[turn.seat]}
        if missing := [name for name in names.values() if (index, name) not in places]:
            raise UnreadableError(f"results.combos lacks {missing[0]} at decision {index}")
        rows = {holding: places[index, name] for holding, name in names.items()}
        named = [spell(read_cards(cards)) for cards in asked["hands"]]
        holdings = [holding for holding in named if holding in rows]
        if holdings != named or "absent" in audit.read(key):
            audit.expect(f"{key}.absent", [holding for holding in named if holding not in rows])
        _check_strategy(audit, key, index, rows, turn)
        figures = _check_values(audit, key, rows, turn, chosen, holdings)
        _check_solver(audit, key, rows, turn, chosen)
        errors = _errors(audit, key, turn)
        check_sane(audit, key, rows, turn, hand)
        for holding in holdings:
            answer = f"results.answers.{answered}"
            audit.expect(answer, audit.read(rows[holding]) | {"cards": holding})
            check_answer(audit, answer, turn, figures.get(holding, {}), errors)
            answered += 1
    count_evs(audit, places)
    audit.recomputed("each range, as the product of its starting weights and what each action kept")
    audit.recomputed("the pots, the grids, the totals, and each bet's price and share of bluffs")
    audit.cannot_check(
        "the engine's choices: who bets, bluffs or calls, what each action keeps of a range, and "
        "how a bet is expected to be answered. They are heuristic, and no equilibrium"
    )


def _check_setting(audit: Audit, inputs: dict[str, Any], game: Game) -> None:
    spot, rules = inputs["spot"], game.start.node.rules
    rake = spot.get("rake")
    expected = {
        "setting": {"board": "".join(game.start.board), "pot": rules.pot, "stack": rules.stack},
        "table": None,
        "preset": inputs.get("preset") or "default",
        "rake": None if rake is None else {"percent": 100 * game.rake[0], "cap": game.rake[1]},
        "prizes": game.payouts,
        "stacks": game.stacks if game.payouts else (),
    }
    audit.expect("results", expected)
    for seat, side in enumerate(SEATS):
        shown = audit.read(key := f"results.setting.ranges.{seat}")
        audit.require(
            read_range(shown) == read_range(spot["ranges"][side]), f"{key} is not {side}'s"
        )
        audit.expect(key, shown)


def _check_table(audit: Audit, hand: dict[str, Any]) -> tuple[Table, Fraction]:
    stated = audit.read("results.table") | {"rake": audit.read("results.rake")}
    table, stack = asked_table(audit, hand, stated), Fraction(stated["stack"])
    shown = {"players": table.players, "stack": stack, "ante": table.ante}
    preset = hand.get("preset", "default")
    audit.expect("results", {"table": shown, "preset": preset, "setting": None, "rake": table.rake})
    if stack != number(hand["stack"]):
        audit.cannot_check("that the stack is the library's nearest to the one asked for")
    return table, stack


def _check_line(
    audit: Audit, key: str, turn: Replay, asked: dict[str, Any], hand: dict[str, Any]
) -> None:
    betting, seat = turn.hand, turn.seat
    ordered = turn.names[::-1] if turn.game else turn.names
    words = {name.strip().upper(): text for name, text in hand.get("profiles", {}).items()}
    entries = [text.partition("=") for text in asked.get("profiles", ())]
    for name in {name.strip().upper() for name, _, _ in entries}:
        words[name] = " ".join(text for own, _, text in entries if own.strip().upper() == name)
    traits = {n: " and ".join(t for t in TRAITS if t in words.get(n, "").lower()) for n in ordered}
    decision = {
        "line": " ".join(turn.line),
        "steps": turn.steps,
        "note": asked.get("note"),
        "profiles": [{"seat": name, "words": text} for name, text in traits.items() if text],
        "street": STREETS[betting.street],
        "board": "".join(turn.board),
        "actor": turn.names[seat],
        "pot": betting.pot,
        "to_call": betting.to_call(seat),
        "entered": [{"seat": name, "share": share} for name, share in turn.entered.items()],
        "stage": _stage(turn, asked, hand),
    }
    audit.expect(key, decision, NEAR)
    audit.cannot_check("the marks on edited and unreached lines", f"{key}.is_edited")
    audit.cannot_check("the marks on edited and unreached lines", f"{key}.is_reached")
    if audit.read(f"{key}.price"):
        staked = betting.bets[seat] + betting.to_call(seat)
        pot = betting.pot - sum(bet - staked for bet in betting.bets if bet > staked)
        in_chips = betting.to_call(seat) / (pot + betting.to_call(seat))
        audit.expect(f"{key}.price.in_chips", in_chips)
        if not turn.board and not decision["stage"]:
            needs = betting.to_call(seat) / turn.less_rake(pot + betting.to_call(seat))
            audit.expect(f"{key}.price.needs", float(needs), NEAR)
    else:
        audit.expect(f"{key}.price", None)
    if asked.get("note"):
        audit.cannot_check("the notes, which are the author's own")


def _stage(turn: Replay, asked: dict[str, Any], hand: dict[str, Any]) -> dict[str, Any] | None:
    if not (event := asked.get("tournament") or hand.get("tournament")):
        return None
    given = {**hand.get("stack_classes", {}), **asked.get("stack_classes", {})}
    sizes = {name.strip().upper(): size for name, size in given.items()}
    if event.get("payouts"):
        paid = sum(number(prize) > 0 for prize in event["payouts"])
    else:
        paid = ceil(
            number(event["field"]) * number(hand.get("assumptions", {}).get("paid_share", "0.15"))
        )
    unusual = [name for name in turn.names if sizes.get(name, "average") != "average"]
    classes = [{"seat": name, "words": sizes[name]} for name in unusual]
    return {"left": int(event["left"]), "paid": paid, "classes": classes}


def _check_strategy(audit: Audit, key: str, index: int, rows: dict[str, str], turn: Replay) -> None:
    ours = turn.ranges[turn.seat]
    shares = {holding: audit.read(f"{row}.share") for holding, row in rows.items()}
    for holding, row in rows.items():
        cards, weight = holding if turn.board else CLASS_OF[holding], ours[holding]
        audit.expect(row, {"decision": index, "cards": cards, "weight": weight}, DOUBT * weight)
        own = shares[holding]
        whole = min(own.values()) >= 0 and abs(sum(own.values()) - 1) < DOUBT
        audit.require(whole and list(own) == list(audit.read(f"{row}.ev")), f"{row} is no strategy")
        audit.cross_checked(f"{row}.share", "each combo's shares add up, and each has its EV")
    tokens = next(iter(shares.values()))
    strategy = {token: {holding: shares[holding][token] for holding in rows} for token in tokens}
    expect_grid(audit, f"{key}.grid", ours, strategy, within=3 * ROUNDING)


def _check_values(
    audit: Audit,
    key: str,
    rows: dict[str, str],
    turn: Replay,
    chosen: dict[str, Any],
    asked: list[str],
) -> Figures:
    is_priced, figures = not audit.read(f"{key}.stage"), Figures()
    if len(turn.board) == 5:
        figures = check_river(audit, key, rows, turn, chosen["answers"], is_priced)
    elif turn.board:
        check_early(audit, key, rows, turn, asked)
    else:
        audit.expect(f"{key}.equity", None)
        audit.cannot_check("preflop equities", *(f"{row}.equity" for row in rows.values()))
    if chosen.get("wager"):
        check_wager(audit, key, turn, chosen["wager"], is_priced)
    else:
        audit.expect(f"{key}.wager", None)
    if chosen.get("answers") is None or not is_priced:
        why = "the EV of a choice after which the betting goes on"
        audit.cannot_check(why, *(f"{row}.ev" for row in rows.values()))
    if is_priced:
        audit.expect(f"{key}.bubble_factor", None)
    else:
        places = (f"{key}.{name}" for name in ("price", "wager", "bubble_factor"))
        audit.cannot_check("prices and EVs in the prize money of a large field", *places)
    return figures


def _check_solver(
    audit: Audit, key: str, rows: dict[str, str], turn: Replay, chosen: dict[str, Any]
) -> None:
    if not audit.read(key := f"{key}.solver"):
        audit.expect(key, None)
        return
    ours = turn.ranges[turn.seat]
    plays = {holding: audit.read(row) for holding, row in rows.items()}

    def mean(values: dict[str, float]) -> float:
        return sum(float(ours[h]) * value for h, value in values.items()) / float(
            sum(ours.values())
        )

    actions = [
        {"token": token, "share": mean({h: play["solver"][token] for h, play in plays.items()})}
        for token in next(iter(plays.values()))["solver"]
    ]
    source = "solve" if turn.board else "library"
    audit.expect(key, {"source": source, "actions": actions}, 3 * ROUNDING)
    if not turn.board:
        lost = {
            holding: sum(
                (play["solver"][token] - play["share"][token]) * float(evs.get(play["cards"], 0))
                for token, evs in chosen["library_ev"].items()
            )
            for holding, play in plays.items()
        }
        audit.expect(f"{key}.loss", mean(lost), 0.002)
    why = "the solver's strategy beside the engine, and the loss that a solve measures"
    audit.cannot_check(why, key, *(f"{row}.solver" for row in rows.values()))


def _errors(audit: Audit, key: str, turn: Replay) -> dict[str, float]:
    """By token. Only the EVs before the flop have any."""
    tokens = [action["token"] for action in audit.read(f"{key}.grid.actions")]
    return {} if turn.board else checked_errors(audit, f"{key}.errors", turn.hand, tokens)
