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
        keys = [answer["key"] for answer in asked["answers"] if answer["key"]]
    name, _, own_name = idea.partition("/")
    for entry in fixture(name).get("questions", ()):
        for ask in entry.get("parts", [entry]):
            if ask.get("name") == own_name:
                formulas = [ask.get("answer"), *(c.get("ev") for c in ask.get("choices", ()))]
                named = set(map(str, formulas)) & fixture(name).get("formulas", {}).keys()
                keys += [f"results.values.{formula}" for formula in named]
    given = re.findall(r'data-key="([^"]*)"', asked["prompt"])
    return {key for key in keys if key not in given}


def given_away(markdown):
    """The ideas whose answers stand above them. The page itself holds back what stands below."""
    found = []
    for asked in QUESTION.finditer(markdown):
        before, idea = markdown[: asked.start()], asked[1]
        above, below = with_pictures(before), with_pictures(markdown[asked.start() :])
        for key in telling_keys(idea):
            # Another worksheet may have the same key, for another number.
            shown = re.compile(rf'data-key="{re.escape(key)}"[^>]*>([^<]*)')
            if set(shown.findall(above)) & set(shown.findall(below)):
                found.append((idea, key))
        # A decision's grid shows what each hand does there.
        for grid in set(re.findall(r'data-key="([^"]*\.grid\.)actions', asked[0])):
            pictures = [m[0] for m in PICTURE.finditer(before) if idea.startswith(f"{m[1]}/")]
            if f'data-key="{grid}actions' in with_pictures(" ".join(pictures)):
                found.append((idea, grid))
    return found


@each_page
def test_no_answer_stands_above_its_question(page):
    assert given_away(page.markdown) == []


def test_an_answer_in_an_earlier_picture_is_noticed():
    card = '<form class="fw-question" data-idea="pot-odds/equity-needed">{}</form>'
    card = card.format(question("pot-odds/equity-needed")["working"])
    told = '<span data-key="results.example.equity_needed" data-as="fraction">1/4</span>'
    assert given_away(card + told) == []
    assert given_away(told + card) == [("pot-odds/equity-needed", "results.example.equity_needed")]


def uses(markdown):
    """Each glossary word with its place in the text, where the longest of any that overlap wins."""
    text = re.sub(r"(?m)^#.*|<!--.*?-->|\{ \.fw-[^}]*\}|(?<=\]\()[^)]*#[^)]*", "", markdown)
    text = QUESTION.sub(lambda found: f"⟦{found[0].replace('<template', '⟧<template', 1)}", text)
    text = words(re.sub(r"</(p|button|template)>", " ", text))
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
    assert unexplained((page.source, page.markdown) for page in path) == []


def test_a_word_that_comes_too_early_is_noticed():
    assert len(unexplained([("a.md", "His kicker plays.")])) == 1
    assert unexplained([("a.md", "The *kicker* is a side card."), ("b.md", "His kicker.")]) == []


def test_each_word_of_the_glossary_links_to_a_lesson_that_uses_it():
    linked = (term for term in TERMS if term.lesson != GLOSSARY and term.spellings)
    lacking = [t.words for t in linked if not re.search(t.pattern, words(Page(t.lesson).markdown))]
    assert lacking == []
