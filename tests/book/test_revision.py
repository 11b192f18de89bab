"""Practice, revision and a mock exam on a phone, in a book of two chapters whose answers are known."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from sample_book import write_book

from lecturekit.cli import main

pytestmark = [pytest.mark.slow, pytest.mark.browser]

LOSS, ROC = "02_bayes_classifier/01_loss_and_decisions", "07_evaluation/02_roc_and_auc"
MONDAY = datetime(2027, 5, 3, 12)
# What the site of version 0.2 stored after a miss, a success on new numbers, and two skips.
STORED = Path(__file__).with_name("earlier") / "practice-0.2.0.json"
QUESTIONS = f"""
from lecturekit.questions import Choice, Number, Parts, Written, lecture

loss, roc = (lecture(name)("The idea", level=2) for name in ("{LOSS}", "{ROC}"))

def double(rng):
    n = rng.integers(100, 900)
    return Number(f"Twice {{n}}?", answer=2 * n, solution="Add.", digits=0, mistakes={{"Once.": n}})

def fixed():
    return Choice("Is it so?", right="Yes", wrong={{"No": "It is."}}, solution="So.")

def why():
    return Written("Why?", solution="Because.", scheme={{"Starts.": 1, "Ends.": 2}})

@loss
def entropy_left(rng): return double(rng)
@loss
def threshold_from_costs(rng): return double(rng)
@loss
def choose_under_a_loss(rng): return fixed()
@roc
def long(rng): return Parts("Three parts.", [double(rng), fixed(), why()])
@roc
def longer(rng): return Parts("Three more.", [double(rng), fixed(), why()])
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = tmp_path_factory.mktemp("revision")
    write_book(book, [f"notebooks/{LOSS}", f"notebooks/{ROC}", "book/practice", "book/mock"])
    for key, title in {LOSS: "Loss", ROC: "ROC"}.items():
        (path := book / f"notebooks/{key}.ipynb").parent.mkdir()
        cell = nbformat.v4.new_markdown_cell(f"# {title}\n\n## The idea\n\nWords.")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)
    (book / "book/questions").mkdir()
    (book / "book/questions/all.py").write_text(QUESTIONS)
    (book / "book/practice.md").write_text("# Practice\n\n```{practice}\n```")
    (book / "book/mock.md").write_text("# Mock\n\n```{mock-exam} 1\n```")
    assert main(["build", str(book)]) == 0
    return book / "_build/html"


class Reader:
    def __init__(self, browser, site, name="book/practice"):
        self.page = browser.new_context(viewport={"width": 390, "height": 800}).new_page()
        self.errors, self.card = [], self.page.locator(".lk-question")
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.clock.set_fixed_time(MONDAY)
        self.page.goto((site / f"{name}.html").as_uri())

    def press(self, words):
        self.page.get_by_role("button", name=words).click()

    def sees(self, words):
        expect(self.page.locator("article").get_by_text(words).first).to_be_visible()

    def returns_on_day(self, day):
        self.page.clock.set_fixed_time(MONDAY + timedelta(days=day))
        self.page.reload()

    @property
    def number(self):
        return int(re.search(r"Twice (\d+)", self.card.inner_text())[1])

    def answer(self, text):
        self.card.get_by_label("Your answer").fill(str(text))
        self.card.get_by_label("Your answer").press("Enter")
        return self.card.get_by_role("status").first

    def choose(self, option):
        self.card.get_by_label(option).check()
        self.card.get_by_role("button", name="Check").last.click()


@pytest.fixture
def arrive(browser, site):
    readers = []

    def arrive(*name):
        readers.append(Reader(browser, site, *name))
        return readers[-1]

    yield arrive
    for reader in readers:
        reader.page.context.close()
        assert reader.errors == []


def test_numbers_are_read_as_people_write_them(arrive):
    meant = {"1 1/2": [1.5], "1½": [1.5], "−2 1 / 4": [-2.25], "½": [0.5], "0,25": [0.25], "25 %": [0.25]}
    meant |= {"1,250": [1.25, 1250], "1 250": [1250], "- 3": [-3], "1 2": [], "1 3/2": [], "1/0": [], "": []}
    assert arrive().page.evaluate("all => all.map(lkAnswers.readings)", list(meant)) == list(meant.values())


def test_a_miss_is_explained_and_the_same_numbers_cannot_erase_it(arrive):
    reader = arrive(f"notebooks/{LOSS}")
    expect(reader.answer("dunno")).to_contain_text("Type a number")
    missed = reader.number
    expect(reader.answer(missed)).to_contain_text("Once. See “The idea” in lecture 1.1.")
    anchor = reader.card.get_by_role("link").first.get_attribute("href").partition("#")[2]
    expect(reader.page.locator(f"#{anchor} > h2")).to_contain_text("The idea")
    expect(reader.answer(2 * missed)).to_have_text("Right.")
    reader.page.reload()
    expect(reader.page.get_by_label("Question 1, missed")).to_be_visible()
    assert reader.number != missed
    reader.answer(2 * reader.number)
    reader.sees("0 of 3 right at the first try, and 1 after a miss.")
    reader.press("Question 3")
    reader.choose("No")
    reader.press("Try again")
    reader.choose("Yes")
    expect(reader.page.get_by_label("Question 3, missed")).to_be_visible()
    reader.press("Forget my progress")
    reader.page.reload()
    expect(reader.page.get_by_label("Question 3, not tried")).to_be_visible()
    reader.press("Undo forgetting")
    expect(reader.page.get_by_label("Question 3, missed")).to_be_visible()


def test_parts_are_counted_and_a_written_one_is_marked_by_its_scheme(arrive):
    reader = arrive(f"notebooks/{ROC}")
    reader.answer(2 * reader.number)
    reader.choose("Yes")
    expect(reader.page.get_by_label("Question 1, started, 2 of 3 parts right")).to_be_visible()
    reader.press("Show the model answer")
    for point, marks, state in [("Ends.", 2, "missed"), ("Starts.", 3, "right")]:
        reader.card.get_by_label(point).check()
        reader.press("Record my marks")
        reader.sees(f"{marks} of 3 marks.")
        expect(reader.page.get_by_label(f"Question 1, {state}")).to_be_visible()


def test_a_miss_comes_back_after_longer_and_longer_gaps(arrive):
    reader = arrive(f"notebooks/{LOSS}")
    reader.answer(1)
    reader.page.goto(reader.page.url.replace(f"notebooks/{LOSS}", "book/practice"))
    reader.press("Due today (0)")
    for day, due in [(1, 1), (3, 0), (4, 1), (10, 0), (11, 1), (99, 0)]:
        reader.returns_on_day(day)
        reader.sees(f"Due today ({due})")
        if due:
            reader.answer(2 * reader.number)


def test_lectures_are_mixed_and_back_returns_to_the_same_place(arrive):
    reader = arrive()
    reader.page.get_by_text("Choose what to revise").click()
    reader.page.get_by_role("checkbox", name="2. Evaluation").check()
    reader.sees("All (5)")
    reader.page.get_by_role("checkbox", name="1. Bayes").uncheck()
    reader.sees("All (2)")
    reader.press("Next question")
    reader.answer(1)
    reader.page.locator(".lk-report").get_by_role("link", name="The idea").click()
    reader.page.wait_for_url(f"**/{ROC}.html#the-idea")
    reader.page.go_back()
    for words in ("Choose what to revise: chapter 2", "Question 2 of 2"):
        reader.sees(words)
    reader.press("My misses (1)")
    reader.sees("Question 1 of 1")


def test_progress_from_version_0_2_survives_and_moves_to_another_browser(arrive, site, tmp_path):
    old, new = arrive(), arrive()
    key = f"lecturekit practice {site.as_uri().removeprefix('file://')}/"
    old.page.evaluate("stored => localStorage.setItem(...stored)", [key, STORED.read_text()])
    old.page.reload()
    with old.page.expect_download() as download:
        old.press("Save my progress")
    assert json.loads(download.value.path().read_text())["progress"] == json.loads(STORED.read_text())
    for wrong in ("<html>", '{"format": "lecturekit practice", "progress": {"a": {"turn": "x"}}}'):
        (tmp_path / "wrong.json").write_text(wrong)
        new.page.locator("[type=file]").set_input_files(tmp_path / "wrong.json")
        new.sees("Nothing has changed.")
    new.page.locator("[type=file]").set_input_files(download.value.path())
    for reader in (old, new):
        for words in ("1 of 3 right at the first try.", "My misses (1)", "Due today (1)", "Not tried (1)"):
            reader.sees(words)
    new.press("My misses")
    new.answer(2 * new.number)
    new.page.locator("[type=file]").set_input_files(download.value.path())
    for words in ("brought up to date: 0.", "My misses (0)"):
        new.sees(words)


def test_a_mock_exam_keeps_answers_marks_them_and_still_prints_as_a_paper(arrive):
    reader = arrive("book/mock")
    page, long = reader.page, reader.card.last
    expect(reader.card).to_have_count(2)  # a number, and a question in three parts
    reader.card = long
    long.get_by_label("Your answer").fill(str(reader.number))
    long.get_by_label("Yes").check()
    page.reload()
    assert "Because" not in page.locator("article").inner_text()
    reader.press("Finish and mark")
    reader.sees("3 of 11 marks")
    long.get_by_label("Ends.").check()
    page.reload()
    reader.sees("5 of 11 marks")
    assert re.findall(r"\d\t\d", page.locator(".lk-report").inner_text()) == ["3\t3", "3\t8"]
    assert [record["result"] for record in page.evaluate("lkProgress.all()").values()] == ["missed"]
    page.emulate_media(media="print")
    printed = page.locator("article").inner_text()
    assert all(words in printed for words in ("Twice", "Yes", "Why?"))
    assert not any(words in printed for words in ("Because", "Solution", "of 11"))
