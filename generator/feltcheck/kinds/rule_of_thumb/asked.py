"""What a rule-of-thumb sheet asks, and what its key must show."""

from collections.abc import Iterator

from ...claims import Asked, Field, listed, pick, row, shaded
from .._close_ups import close_up_key, close_up_questions
from .._flops import tokens_of


def rows_of(rule: Field, rows: Field) -> list[Field]:
    return [each for each in rows if each.rule() == rule.letter()]


def line_up(r: Field, rule: Field) -> list[Field]:
    return [flop for flop in rows_of(rule, r.flops) if flop.name() in rule.line_up()]


def questions(r: Field) -> Iterator[Asked]:
    you = f"… You are {r.scene.actor}. …"
    if r.cheapest:
        rules = {f"“{rule.text}”": rule.letter() for rule in r.rules}
        yield pick("cheapest-rule", f"{you} Which rule loses least?", r.cheapest, rules)
    for letter, rule in zip("abc", r.rules, strict=False):
        if rule.worst:
            flops = {f"{flop.name}": flop.name() for flop in line_up(r, rule)}
            prompt = f"{you} On which flop does “{rule.text}” lose most?"
            yield pick(f"worst-flop-{letter}", prompt, rule.worst, flops)
    yield from close_up_questions(r)


def name(r: Field, rule: Field) -> str:
    return f"Rule {rule.letter}" if len(r.rules) > 1 else "The rule"


def bounds(cost: Field) -> str:
    return f"{cost.least} to {cost.most}"


def mix(r: Field, actions: Field) -> str:
    return " / ".join(f"{actions[token]}" for token in tokens_of(r))


def mix_heading(r: Field, who: str) -> str:
    return f"{who} " + " / ".join(map(str, r.scene.tokens))


def worked_key(r: Field) -> Iterator[str]:
    yield row("", "Share of the pot lost", "Bounds", "Big blinds in a hundred flops")
    for rule in r.rules:
        cells = row(name(r, rule), rule.overall.loss, bounds(rule.overall), rule.bb_per_hundred)
        yield shaded(cells, rule.letter() == r.cheapest())
    if len(r.rules) > 1:
        yield f"Rule {r.cheapest} is the cheapest. …" if r.cheapest else "No rule is surely …"
    for rule in r.rules:
        if rule.worst:
            losses = listed(f"{flop.loss} on {flop.name}" for flop in line_up(r, rule))
            yield f"{name(r, rule)} loses most on {rule.worst}. Of the pot, it loses {losses}."
    for rule in r.rules:
        for reply in rule.replies:
            now = listed(f"{token} {reply.to_rule[token()]}" for token in reply.tokens)
            was = listed(reply.to_solver[token()] for token in reply.tokens)
            yield f"{name(r, rule)}, after “{reply.token}”: {now}, … the solver he plays {was}."
    yield from close_up_key(r)
    for rule in r.rules:
        yield from rule_page(r, rule)


def rule_page(r: Field, rule: Field) -> Iterator[str]:
    yield f"{name(r, rule)}, as it was read"
    yield row(
        "It says", "Hands", "Action", "Of the range", mix_heading(r, "The solver, with these")
    )
    for clause in rule.clauses:
        yield row(
            f"“{clause.words}”" if clause.words else "Nothing about the rest",
            f"{clause.hands}" + f", on flops that are {clause.flops}" * bool(clause.flops),
            f"{clause.token}" + f", {clause.often} of the time" * (clause.often() != "1"),
            clause.share,
            mix(r, clause.solver) if clause.share else "",
        )
    headings = mix_heading(r, "The rule"), mix_heading(r, "The solver")
    yield row("", "Flops", *headings, "Loss", "Bounds")
    for index, cost in enumerate(
        [rule.overall, *rows_of(rule, r.textures), *rows_of(rule, r.flops)]
    ):
        cells = cost.flops, mix(r, cost.by_rule), mix(r, cost.by_solver), cost.loss, bounds(cost)
        yield row(cost.name, *cells) if index else shaded(row("All flops", *cells))
