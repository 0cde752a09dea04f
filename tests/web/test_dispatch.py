import json

import pytest

from feltwork.web.dispatch import answer


def reply(name, **arguments):
    return json.loads(answer(name, json.dumps(arguments), print))


@pytest.mark.parametrize("name", ["", "ledger", "ledger.play", "dispatch.call", "os.getcwd", ".x"])
def test_only_what_a_module_offers_can_be_called(name):
    assert reply(name)["error"]["message"] == f'there is no call named "{name}"'


@pytest.mark.parametrize(
    ("name", "arguments", "field", "cause"),
    [
        ("equity.show", {"range_1": "AA"}, "range_2", "is missing"),
        ("icm.show", {"chips": "1"}, "chips", "is no argument of icm.show"),
        ("ledger.show", {"start": "flop", "pot": "-5", "stack": "1"}, "pot", "-5 is negative"),
        ("ledger.show", {"blinds": "1,2"}, "stacks", "is missing"),
    ],
)
def test_bad_input_names_its_field(name, arguments, field, cause):
    error = reply(name, **arguments)["error"]
    assert (error["kind"], error["field"], error["cause"]) == ("input", field, cause)
