"""What each type of short problem asks, and which field of it is the answer."""

from collections.abc import Iterator

from ...claims import Asked, Field, decide, pick, work_out


def showdown(p: Field) -> Iterator[Asked]:
    yours, his = p.hands
    given = f"The board is {p.board}. You hold {yours.cards}, and he {his.cards}."
    winners = {"You": "you", "He does": "he", "It is split": "split"}
    yield pick("winner", f"{given} Who wins the pot?", p.winner, winners)
    yield work_out("used", f"{given} How many of your hole cards …", yours.used, "count")


def combos(p: Field) -> Iterator[Asked]:
    prompt = f"… {p.board}, and you hold {p.holding}. In how many ways can he hold {p.hands}?"
    yield work_out("left", prompt, p.left, "count")


def narrowing(p: Field) -> Iterator[Asked]:
    given = f"On {p.board} you hold {p.holding}. His range is {p.before.range}."
    yield work_out("before", f"{given} What is your equity?", p.before.equity, "share")
    yield work_out("after", f"{given} … {p.after.range}. … equity now?", p.after.equity, "share")


def position(p: Field) -> Iterator[Asked]:
    seats = {f"{seat}": seat() for seat in p.seats}
    yield pick("position", "… Who acts last from now on?", p.in_position, seats)


def ledger(p: Field) -> Iterator[Asked]:
    yield work_out("call", "… cost you to call?", p.to_call, "chips")
    yield work_out("pot", "… in the pot before you act?", p.pot, "chips")
    yield work_out("least-raise", "… the least that you may raise to?", p.least_raise, "chips")


def raises(p: Field) -> Iterator[Asked]:
    given = f"He bets {p.bet} into a pot of {p.pot}. You raise"
    yield work_out("multiple", f"{given} to {p.multiple} times …", p.by_multiple, "chips")
    yield work_out("share", f"{given} {p.share} of the pot. …", p.by_share, "chips")


def outs(p: Field) -> Iterator[Asked]:
    given = f"… {p.outs} outs, … {p.bet} bb into a pot of {p.pot} bb. …"
    yield work_out("turn", f"{given} hit on the turn?", p.turn, "share")
    yield work_out("river", f"{given} hit by the river?", p.river, "share")
    yield decide("one-card", f"{given} he will bet again …", {"Fold": None, "Call": p.call_ev})
    yield decide("all-in", f"{given} his bet is all-in. …", {"Fold": None, "Call": p.all_in_ev})


def bluff(p: Field) -> Iterator[Asked]:
    given = f"The pot is {p.pot}, … your last {p.bet}, he folds {p.folds} …"
    yield decide("choice", f"{given} What do you do?", {"Check": None, "Bet": p.ev})
    yield work_out("ev", f"{given} What is the bet worth, …", p.ev, "chips")
    yield work_out("break-even", f"{given} How often must he fold …", p.break_even, "share")


def implied_odds(p: Field) -> Iterator[Asked]:
    given = f"… he bets {p.bet} into {p.pot}, and has {p.behind} left; … hits {p.hit} …"
    yield decide("choice", f"{given} Do you call?", {"Fold": None, "Call": p.best_ev})
    yield work_out("more", f"{given} How much more must you win …", p.more_needed, "chips")
    yield work_out("spr", f"{given} What is the SPR …", p.spr, "ratio")


def geometric(p: Field) -> Iterator[Asked]:
    given = f"… the pot is {p.pot} bb, with {p.stack} bb behind. …"
    yield work_out("first-bet", f"{given} your first bet?", p.rounds[0].bet, "bb")
    yield work_out("last-bet", f"{given} your bet on the river?", p.rounds[-1].bet, "bb")


def defence(p: Field) -> Iterator[Asked]:
    given = f"… raises to {p.raise_to} … has {p.equity} equity, and realises {p.realised} …"
    yield decide("choice", f"{given} Do you call or fold?", {"Fold": None, "Call": p.call_ev})
    yield work_out("price", f"{given} is your call?", p.price, "share")
    yield work_out("equity-needed", f"{given} How much raw equity …", p.equity_needed, "share")
