"""Written questions, and choices that a naive method must not get right."""

import pytest

from lecturekit._authoring.errors import BookError
from lecturekit._authoring.questions import draws, exam
from lecturekit.questions import Choice, Number, Parts, Written, lecture

question = lecture("01_probability/01_random_data")("Summary", level=2)


def coin(scheme):
    def make(rng):
        q = rng.integers(1, 10) / 10
        variance = Number("Find its variance.", answer=q * (1 - q), solution="$q(1 - q)$")
        why = Written("Show that no coin's exceeds $1/4$.", solution="Complete the square.", scheme=scheme)
        return Parts(f"A coin has mean {q}.", [variance, why])

    return question(make)


def test_a_written_part_is_worth_the_sum_of_its_scheme():
    drawn = draws.draw(coin({"Completes the square.": 3, "Says that a square is not negative.": 1}), "test")
    assert [item.marks for item in drawn.items] == [3, 4]
    assert drawn.is_written
    assert "**[3]** Completes the square." in exam.scheme(drawn.items[1])


@pytest.mark.parametrize("scheme", [{}, {"Half.": 0.5}, {"None.": 0}, {" ": 1}])
def test_a_scheme_needs_whole_marks(scheme):
    with pytest.raises(BookError, match="whole number of marks"):
        draws.draw(coin(scheme), "test")


def test_a_draw_is_made_again_if_the_naive_method_gets_it_right():
    def make(rng):
        right, wrong = rng.permutation(["A", "B"])
        return Choice("Which?", right=right, wrong={wrong: "No."}, solution="So.", naive=["A"])

    assert {draws.draw(question(make), "test", index).items[0].asked.right for index in range(20)} == {"B"}


@pytest.mark.parametrize(("answers", "keys"), [([0.6, 0.35, 0.2], {"0.200"}), ([0.6], {"0.600"})])
def test_a_key_is_one_of_the_stated_numbers_only_if_it_must_be(answers, keys):
    def make(rng):
        return Number("The prior is 0.6, and 35% fail.", answer=rng.choice(answers), solution="So.")

    assert {draws.draw(question(make), "test", index).items[0].key for index in range(20)} == keys
