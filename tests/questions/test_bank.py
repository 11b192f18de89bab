"""Every public question over many seeds. `-k calibration` checks one lecture's."""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from real_book import BOOK
from sheet import Sheet

from lecturekit._authoring.questions import checking, draws, loading
from lecturekit.questions import Choice, Number, Written

BANK = loading.public(BOOK)
each_question = pytest.mark.parametrize("question", BANK, ids=lambda question: question.name)


@cache
def sample(question):
    first = draws.draw(question, "test")
    return [first, *(draws.draw(question, "test", index) for index in range(1, 12 if first.drawing else 50))]


@each_question
def test_it_passes_the_check(question):
    assert checking.complaints(BOOK, question) == []


@each_question
def test_the_printed_question_leads_to_the_key_by_another_route(question):
    drawn = sample(question)
    kinds = len({one.identity for one in drawn})
    if all(isinstance(item.asked, Written) for item in drawn[0].items):
        return
    if kinds == 1:
        assert not any(isinstance(item.asked, Number) for item in drawn[0].items), "draw its numbers afresh"
        return
    if any(isinstance(item.asked, Number) for item in drawn[0].items):
        assert kinds >= len(drawn) / 2, "a private seed needs more numbers to choose from"
    solve = getattr(import_module(f"solvers.{question.make.__module__}"), question.make.__name__)
    for one in drawn:
        found = solve(Sheet(one))
        keyed = [item for item in one.items if not isinstance(item.asked, Written)]
        for item, answer in zip(keyed, found if one.opening else [found], strict=True):
            asked = item.asked
            if isinstance(asked, Number):
                assert answer == pytest.approx(asked.answer, abs=asked.tolerance / 2 + 1e-9), Sheet(one).text
                assert all(
                    abs(value - answer) > 2 * asked.tolerance + 1e-9 for value in asked.mistakes.values()
                )
                assert asked.mistakes, "name at least one real mistake"
            else:
                options = [option for option, _ in item.options]
                matches = (
                    [answer] if answer in options else [option for option in options if answer in option]
                )
                assert matches == [asked.right], Sheet(one).text


# These ask which story is being told, so there is no calculation to get wrong.
STORIES = {"02_trade_off.read_a_learning_curve", "02_cross_validation.which_folds"}


@each_question
def test_every_draw_tells_the_right_method_from_the_naive_one(question):
    for part in zip(*([item.asked for item in one.items] for one in sample(question)), strict=True):
        if isinstance(part[0], Number):
            assert len({len(asked.mistakes) for asked in part}) == 1, "some draws drop a known mistake"
        elif isinstance(part[0], Choice) and question.name not in STORIES:
            varies = any(asked.right in other.wrong for asked in part for other in part)
            assert not varies or all(asked.naive for asked in part), "say what a naive method gives: naive="
            assert all(option in asked.wrong for asked in part for option in asked.naive)


def test_the_solvers_do_without_the_package():
    for path in Path(__file__).with_name("solvers").glob("*.py"):
        imports = [
            node
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert not any("lecturekit" in ast.unparse(node) for node in imports), path.name
