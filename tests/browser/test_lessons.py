"""A lesson's questions, answered on the page."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def lesson(visit):
    page = visit("lessons/counting/pot-odds/", width=390, python=False)
    page.get_by_role("button", name="show the whole lesson").click()
    return page


def test_a_share_is_taken_in_any_notation_and_a_slip_is_named(lesson):
    question = lesson.locator("[data-idea='pot-odds/equity-needed']")

    def mark(text):
        question.get_by_role("textbox").fill(text)
        question.get_by_role("textbox").press("Enter")
        return question.get_by_role("status").inner_text().strip()

    for text in ("1/4", "25%", "0.25", "3:1", "3 to 1", "0,25", "25", " 25.3 % "):
        assert mark(text) == "Right.", text
    assert mark("1/3").startswith("Not quite. Leaving your own call out of the pot.")
    assert mark("40%") == "Not quite."
    assert mark("<b>lots</b>").startswith("Write a number")
    assert mark("1/0").startswith("Write a number")


def test_a_choice_is_marked_by_the_ev_that_it_loses(lesson):
    question = lesson.locator("[data-idea='pot-odds/call-or-fold']")
    question.get_by_role("button", name="Fold", exact=True).click()
    expect(question.get_by_role("status")).to_contain_text("That loses 4.00 bb.")
    question.get_by_role("button", name="Call", exact=True).click()
    expect(question).to_have_attribute("data-mark", "right")
    expect(question.get_by_text("A call is worth")).to_be_visible()
