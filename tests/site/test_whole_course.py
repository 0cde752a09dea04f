"""What must hold of every lesson, and of the paths through them."""

import re
from itertools import groupby

import pytest

from feltwork.site.teaching.glossary import read_glossary
from tests.site.our_lessons import (
    CONTENT,
    OUTLINE,
    PAGES,
    PICTURE,
    QUESTION,
    Page,
    fixture,
    question,
    with_pictures,
    words,
)

GLOSSARY = "lessons/glossary.md"
TERMS = read_glossary(GLOSSARY, (CONTENT / GLOSSARY).read_text("utf-8"))
each_page = pytest.mark.parametrize("page", PAGES, ids=str)


def test_there_are_three_paths_and_every_lesson_is_on_one():
    assert [path.name for path in OUTLINE.paths] == ["new", "cash", "tournaments"]
    assert [lesson.source for lesson in OUTLINE.lessons if not lesson.paths] == []


def test_each_part_ends_with_its_test():
    for part, lessons in groupby(OUTLINE.lessons, key=lambda lesson: lesson.part):
        *others, last = lessons
        assert last.is_test, part
        assert not any(lesson.is_test for lesson in others), part


def test_a_test_asks_nothing_that_a_lesson_has():
    taught = {i for each in OUTLINE.lessons if not each.is_test for i in Page(each.source).ideas}
    tests = [Page(each.source) for each in OUTLINE.lessons if each.is_test]
    assert [idea for page in tests for idea in page.ideas if idea in taught] == []


@each_page
def test_every_choice_can_be_got_wrong(page):
    choices = [idea for idea in page.ideas if question(idea)["form"] != "number"]
    assert [i for i in choices if all(a["right"] for a in question(i)["answers"])] == []


@each_page
def test_a_lesson_can_ask_again_with_other_numbers(page):
    """A sheet of the kind `questions` needs a "vary" for that."""
    fixtures = [fixture(idea.partition("/")[0]) for idea in page.ideas]
    assert any(each["kind"] != "questions" or each.get("vary") for each in fixtures)


def telling_keys(idea):
    """The places in results.json that give the answer away."""
    asked = question(idea)
    if asked["form"] == "number":
        keys = [asked["answers"][0]["key"]]
    else:
        # That a fold is worth nothing is no secret.
        keys = [answer["key"] for answer in asked["answers"] if answer["value"] != "0"]
    name, _, own_name = idea.partition("/")
    for entry in fixture(name).get("questions", ()):
        for ask in entry.get("parts", [entry]):
            if ask.get("name") == own_name:
                formulas = [ask.get("answer"), *(c.get("ev") for c in ask.get("choices", ()))]
                named = set(map(str, formulas)) & fixture(name).get("formulas", {}).keys()
                keys += [f"results.values.{formula}" for formula in named]
    given = re.findall(r'data-key="([^"]*)"', asked["prompt"])
    return {key for key in keys if key and key not in given}


def on_show(markdown, asked, is_test):
    """What a reader sees before he answers, less the other worksheets, which may have its keys.

    A lesson holds back what stands below. A test shows every question, and no working.
    """
    name = asked[1].partition("/")[0]
    text = markdown[: asked.start()]
    if is_test:
        others = "".join(found[0] for found in QUESTION.finditer(markdown, asked.end()))
        text = re.sub(r"<(template|details).*?</\1>", "", text + others)
    text = QUESTION.sub(lambda found: found[0] * found[1].startswith(f"{name}/"), text)
    return PICTURE.sub(lambda found: found[0] * (found[1] == name), text)


def given_away(markdown, is_test=False):
    found = []
    for asked in QUESTION.finditer(markdown):
        idea, seen = asked[1], on_show(markdown, asked, is_test)
        everything = with_pictures(seen)
        for key in telling_keys(idea):
            shown = re.compile(rf'data-key="{re.escape(key)}"[^>]*>([^<]*)')
            # The text may quote another worksheet by the same key, with another number.
            if set(shown.findall(everything)) & set(shown.findall(markdown, asked.start())):
                found.append(f"{idea} by {key}")
        # A decision's grid shows what each hand does there.
        pictures = with_pictures(" ".join(each[0] for each in PICTURE.finditer(seen)))
        for grid in set(re.findall(r'data-key="([^"]*\.grid\.)actions', asked[0])):
            if f'data-key="{grid}actions' in pictures:
                found.append(f"{idea} by its grid")
    return found


@pytest.mark.parametrize("lesson", OUTLINE.lessons, ids=lambda lesson: str(Page(lesson.source)))
def test_no_answer_shows_before_its_question_is_answered(lesson):
    found = given_away(Page(lesson.source).markdown, lesson.is_test)
    assert not found, "\n".join(found)


def test_an_answer_above_its_question_is_noticed():
    card = '<form class="fw-question" data-idea="pot-odds/equity-needed">{}</form>'
    card = card.format(question("pot-odds/equity-needed")["working"])
    told = '<span data-key="results.example.equity_needed" data-as="fraction">1/4</span>'
    assert given_away(card + told) == []
    assert given_away(told + card) == ["pot-odds/equity-needed by results.example.equity_needed"]


def _whole_phrases(text):
    """The glossary knows "a set", which a lesson defines as "a *set*"."""
    return re.sub(r"\b(an?|the)\s(\*+)", r"\2\1 ", text)


def uses(markdown):
    """Each glossary word with its place in the text, where the longest of any that overlap wins."""
    text = re.sub(r"(?m)^#.*|<!--.*?-->|\{ \.fw-[^}]*\}|(?<=\]\()[^)]*#[^)]*", "", markdown)
    text = QUESTION.sub(lambda found: f"⟦{found[0].replace('<template', '⟧<template', 1)}", text)
    text = _whole_phrases(words(re.sub(r"</(p|button|template)>", " ", text)))
    found = [(m, term) for term in TERMS if term.spellings for m in re.finditer(term.pattern, text)]
    end = 0
    for match, term in sorted(found, key=lambda pair: (pair[0].start(), -pair[0].end())):
        before, after = text[: match.start()], text[match.end() :]
        if match.start() >= end and not re.search(r"\]\([^)]*$", before[-80:]):
            end = match.end()
            yield term, before, after


def unexplained(pages):
    """A word is explained by its lesson, or where it is set in bold or italics to be defined.

    Its own lesson may not ask with it first, and a link to that lesson may name it.
    """
    known, found = set(), []
    for source, markdown in pages:
        for term, before, after in uses(markdown):
            link = re.match(r"[^\[\]]*\]\(([^)]*)\)", after)
            if term in known or (link and term.lesson.endswith(link[1].lstrip("./"))):
                continue
            is_defined = re.match(r"[\w -]{0,12}\*", after) and re.search(
                r"\*[\w -]{0,12}$", before
            )
            is_asked = before.count("⟦") > before.count("⟧")
            if not is_defined and (term.lesson != source or is_asked):
                found.append(f"{source}: {term.words[0]}, after “{before[-40:]}”")
            known.add(term)
    return found


def test_no_word_is_used_on_the_beginners_path_before_it_is_explained():
    path = [Page(lesson.source) for lesson in OUTLINE.lessons if "new" in lesson.paths]
    found = unexplained((page.source, page.markdown) for page in path)
    assert not found, "\n".join(found)


def test_a_word_that_comes_too_early_is_noticed():
    assert len(unexplained([("a.md", "His kicker plays.")])) == 1
    assert unexplained([("a.md", "The *kicker* is a side card."), ("b.md", "His kicker.")]) == []


def test_each_word_of_the_glossary_links_to_a_lesson_that_uses_it():
    linked = (term for term in TERMS if term.lesson != GLOSSARY and term.spellings)
    texts = ((term, _whole_phrases(words(Page(term.lesson).markdown))) for term in linked)
    lacking = [term.words for term, text in texts if not re.search(term.pattern, text)]
    assert lacking == []
