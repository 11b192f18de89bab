"""Exam papers: the proposal, the file that the examiner edits, and the PDFs."""

import re
import subprocess

import pytest
from real_book import BOOK
from sample_book import ROOT

from lecturekit._authoring.questions import choosing, draws, exam, loading, paper_file, papers, quiz
from lecturekit.cli import main

BANK = loading.public(BOOK)
MINE = """
from lecturekit.questions import Number, Parts, Written, lecture, table

question = lecture("01_probability/01_random_data")

@question("Summary", level=2)
def double(rng):
    n = rng.integers(10**8, 10**9)
    return Parts(f"Take {n}." + table(["Top", "row"], [[1, 2]] * 6), [
        Number("Its double?", answer=2 * n, solution="Add.", digits=0),
        Written("Why is that even?", solution="Two divides it.", scheme={"Divides.": 9, "Concludes.": 3}),
    ])
"""
ANOTHER = """
@lecture("02_bayes_classifier/02_bayes_risk_and_doubt")("Summary", level=1)
def elsewhere(rng):
    return Number("One?", answer=1, solution="One.")
"""


@pytest.fixture
def run(short_book, tmp_path, monkeypatch, capsys):
    """Run the command in a folder with private questions, and give its status and all that it says."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/a.py").write_text(MINE)

    def run(command, book=short_book):
        status = main(["quiz", *command.split(), "--seed", "s", "--book", str(book), "--questions", "mine"])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def without_latex(monkeypatch):
    monkeypatch.setattr(
        exam.latex, "to_pdfs", lambda write: {n: t.encode() for n, t in write(exam.latex.Pictures()).items()}
    )


def write_paper(folder, *questions, name="exam"):
    lines = "".join(f"  - {question}\n" for question in questions)
    (folder / f"{name}.paper.yml").write_text(f"title: 100% & more\nminutes: 30\nquestions:\n{lines}")


@pytest.mark.parametrize("seed", "abc")
def test_a_proposal_fills_its_time_with_unseen_questions_from_every_chapter_and_no_twins(seed):
    paper, _ = quiz.propose(BOOK, BANK, quiz.Request(choosing.Scope([1, 2, 3, 4]), minutes=90), seed, "mid")
    asked = [slot.question for slot in paper.slots]
    assert paper.marks == 60
    assert len({question.lecture.partition("/")[0] for question in asked}) == 4
    assert len({(question.lecture, question.section) for question in asked}) == len(asked)
    for question in asked:
        shown = {drawn.identity for drawn in draws.on_the_site(question)}
        assert shown.isdisjoint(drawn.identity for drawn in papers.versions(question, seed, 2))


def test_twins_are_found_by_their_words_too():
    pairs = {tuple(q.make.__name__ for q in pair) for pair in choosing.twins(BANK)}
    assert ("distance_and_repair", "a_bound_from_the_distance") in pairs
    assert len(pairs) < len(BANK)


def test_a_proposal_takes_private_questions_and_names_any_that_it_leaves_out(run, tmp_path):
    (tmp_path / "mine/a.py").write_text(MINE + ANOTHER)
    status, said = run("exam --format paper --chapters 1 2 --level 2 --minutes 45")
    assert status == 0
    assert "Left out your 02_bayes_risk_and_doubt.elsewhere" in said
    paper = paper_file.read(tmp_path / "exam.paper.yml", loading.everything(BOOK, tmp_path / "mine"))
    assert "01_random_data.double" in [slot.question.name for slot in paper.slots]
    assert {slot.question.level for slot in paper.slots} == {2}
    assert "--force" in run("exam --format paper")[1]
    assert "Edit it" in run("exam --format pdf --chapters 2 --force")[1]


def test_the_same_file_gives_the_same_paper_or_names_the_question_that_changed(run, tmp_path, without_latex):
    (line,) = re.findall(r"\{id: 01_random_data.double.*", run("--list --lectures 1.1")[1])
    texts = []
    for name, bank in [("exam", MINE), ("exam", MINE.replace("Add.", "Sum.") + ANOTHER), ("resit", MINE)]:
        (tmp_path / "mine/a.py").write_text(bank)
        write_paper(tmp_path, line, name=name)
        assert run(f"{name}.paper.yml --format pdf --force")[0] == 0
        texts.append((tmp_path / f"{name}-latex/A.tex").read_text())
    assert texts[0] == texts[1] != texts[2]
    (tmp_path / "mine/a.py").write_text(MINE.replace("2 * n", "3 * n"))
    status, said = run("exam --format pdf --force")
    assert status == 1
    assert "01_random_data.double has changed" in said
    write_paper(tmp_path, line[:-7] + said.split()[-1] + "}")
    assert run("exam --format pdf --force")[0] == 0


def test_an_examiner_is_told_of_seen_questions_and_twins(run, tmp_path, without_latex):
    names = [
        "01_loss_and_decisions.what_leaves_decisions_alone",
        "01_loss_and_decisions.threshold_from_costs",
    ]
    write_paper(tmp_path, *names)
    said = run("exam --format pdf")[1]
    assert "Question 1 is word for word on the site." in said
    assert "Questions 1 and 2 may test the same thing." in said
    assert "second reading" not in said
    write_paper(tmp_path, names[1], "02_cross_validation.from_residuals_and_leverages")
    assert "Question 2 needs a second reading." in run("exam --format pdf --force", ROOT)[1]


@pytest.mark.parametrize(
    ("questions", "cause"),
    [
        (["01_random_data.doubel"], "Did you mean 01_random_data.double?"),
        (["01_random_data.double"] * 2, "asked twice"),
        (["{id: 01_random_data.double, marks: 5}"], "such as [3, 12]"),
        (["{id: 01_random_data.double, marks: [1.5, 2]}"], "whole number"),
        (["{id: 01_random_data.double, mark: 5}"], "“mark” is not known"),
        (["{id: 01_random_data.double"], "not valid YAML"),
        ([], "no questions"),
    ],
)
def test_a_faulty_file_is_refused(run, tmp_path, questions, cause):
    write_paper(tmp_path, *questions)
    status, said = run("exam --format pdf")
    assert status == 1
    assert cause in said
    assert not list(tmp_path.glob("exam-*"))


def test_the_mock_exams_fill_their_time_and_share_no_question():
    first, second = (papers.mock_exam(BANK, number) for number in (1, 2))
    assert {drawn.question for drawn in first}.isdisjoint(drawn.question for drawn in second)
    for paper in (first, second):
        assert sum(drawn.marks for drawn in paper) == 80
        assert any(drawn.opening for drawn in paper)
    assert any(drawn.is_written for drawn in first)


@pytest.mark.slow
def test_the_pdfs_follow_the_file_and_only_the_key_has_solutions(run, tmp_path, program):
    program("xelatex")
    threshold = "{id: 01_loss_and_decisions.threshold_from_costs, marks: 7}"
    write_paper(tmp_path, threshold, "{id: 01_random_data.double, marks: [2, 14]}")
    with (tmp_path / "exam.paper.yml").open("a") as file:
        file.write("versions: 2\ndate: 3 May, 10:00\ninstructions: No *notes*.")
    assert run("exam --format pdf")[0] == 0
    a, b, key = (
        subprocess.check_output([program("pdftotext"), "-layout", f"exam-{end}.pdf", "-"], text=True)
        for end in ("A", "B", "key")
    )
    assert re.findall(r"Take \d+", a + b) == re.findall(r"Take \d+", key)
    assert len(set(re.findall(r"Take \d+", key))) == 2
    assert re.findall(r"(?m)\[(\d+)\]$", a) == ["7", "2", "14"]
    assert all(words in a for words in ("100% & more", "3 May, 10:00", "23 marks", "No notes."))
    assert re.search(r"(?s)Top +row.*Why is that even", a.split("\f")[1])
    assert "divides" not in a + (tmp_path / "exam-latex/A.tex").read_text()
    assert re.search(r"2\.1 \D+ 7 +7\n", key.split("\f")[0])
    assert "Scale them to 14" in key


@pytest.mark.slow
def test_every_question_can_be_typeset(program):
    program("xelatex")
    drawn = choosing.samples(BANK)
    paper = paper_file.Paper("All", 60, 1, list(map(paper_file.slot, drawn.values())))
    pdfs, _ = exam.export(BOOK, paper, [[one] for one in drawn.values()], dict.fromkeys(BANK, ""))
    assert pdfs["key"].startswith(b"%PDF")
