"""A small master, and the notebooks that students make of it."""

import contextlib
import copy
import csv
import html
import io
import json
import os
import re
import zipfile
from pathlib import Path

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit.cli import main
from lecturekit.coursework import student_rng
from lecturekit.coursework._store.ledger import Ledger

MASTERS = Path(__file__).parents[2] / "notebooks" / "assignments"
SECOND = "02_bayes_classifier"
COURSE = "ML 2027"
ROSTER = "Student ID,Name,Email\n007,Ann Lee,ann@example.org\n008,Ann Lee,lee@example.org\nb2,Émile Roy,\n"
SECRET = "the spread does not depend on where the values sit"

MEAN = "def mean(values):\n    return sum(values) / len(values)"
SPREAD = "def spread(values):\n    return max(values) - min(values)"


def graded(cell, name, *, points=None, answer=False):
    cell.id = name
    cell.metadata.nbgrader = {
        "grade_id": name,
        "grade": points is not None,
        "solution": answer,
        "locked": not answer,
        "task": False,
        "schema_version": 3,
        **({} if points is None else {"points": points}),
    }
    return cell


def master():
    """Worth 12: 4 for a mean, 4 for a spread, 2 for a number from one's own data and 2 for words."""
    solution = "def {}(values):\n    ### BEGIN SOLUTION\n    return {}\n    ### END SOLUTION"
    hidden = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
    mean_test = (
        "cases = {'whole means': lambda: mean([101, 103]) == 102, 'fractions': lambda: mean([7, 8]) == 7.5}\n"
        "credit(4, cases, forbid=['statistics'])"
    )
    wrong = "Rounds down.\n```python\ndef mean(values):\n    return sum(values) // len(values)\n```"
    setup = (
        'from lecturekit.coursework import credit, student_rng\nCOURSE = "self-study"\n'
        "data = student_rng(STUDENT_ID, COURSE).random(5).tolist()"
    )
    return new_notebook(
        cells=[
            graded(new_markdown_cell("# Homework 1: Averages"), "title"),
            graded(new_code_cell('STUDENT_ID = "example"'), "id", answer=True),
            graded(new_code_cell(setup), "setup"),
            graded(new_markdown_cell("## 1. The mean"), "ask1"),
            graded(new_code_cell(solution.format("mean", "sum(values) / len(values)")), "a1", answer=True),
            new_markdown_cell(wrong, id="wrong", metadata={"tags": ["wrong-answer"]}),
            graded(new_code_cell(hidden.format(mean_test)), "q1", points=4),
            graded(new_markdown_cell("## 2. The spread"), "ask2"),
            graded(new_code_cell(solution.format("spread", "max(values) - min(values)")), "a2", answer=True),
            graded(
                new_code_cell(hidden.format("assert spread([211, 977]) == 766, 'is 766'")), "q2", points=4
            ),
            graded(new_markdown_cell("## 3. Your data"), "ask3"),
            graded(
                new_code_cell("### BEGIN SOLUTION\nlargest = max(data)\n### END SOLUTION"), "a3", answer=True
            ),
            graded(new_code_cell(hidden.format("assert largest == sorted(data)[-1]")), "q3", points=2),
            graded(new_markdown_cell("## 4. Explain"), "ask4"),
            graded(new_markdown_cell(f"Look for: {SECRET}."), "q4", points=2, answer=True),
        ],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
    )


def cell(notebook, name):
    return next(
        cell
        for cell in notebook["cells"]
        if name in (cell.get("id"), cell["metadata"].get("nbgrader", {}).get("grade_id"))
    )


def other_assignment(function):
    """The same file name and cell ids, but question 2 asks for the largest value."""
    notebook = master()
    cell(notebook, "ask2").source = "## 2. The top"
    cell(
        notebook, "a2"
    ).source = (
        f"def {function}(values):\n    ### BEGIN SOLUTION\n    return max(values)\n    ### END SOLUTION"
    )
    cell(
        notebook, "q2"
    ).source = f"### BEGIN HIDDEN TESTS\nassert {function}([1, 9]) == 9\n### END HIDDEN TESTS"
    return notebook


def largest(student_id):
    return f"largest = {max(student_rng(student_id, COURSE).random(5).tolist())!r}"


def independent_answers():
    """Twelve students' six answers to the book's second assignment."""
    students = Path(__file__).with_name("independent_answers.txt").read_text("utf-8").split("\n=====\n")[1:]
    return [student.split("\n-----\n") for student in students]


def independent_students(room, chosen=None):
    """Their notebooks, as s0 to s11 unless ``chosen`` gives each id the number of an author."""
    places, answers = [f"answer-{number}" for number in (6, 12, 18, 24, 29)], independent_answers()
    return {
        f"{name}.ipynb": room.solved(
            name,
            only={
                "id-1": f'STUDENT_ID = "{name}"',
                **dict(zip([*places, "q6"], answers[author], strict=True)),
            },
        )
        for name, author in (chosen or {f"s{number}": number for number in range(12)}).items()
    }


def disguised(code):
    """New names, comments and spacing."""
    names = set(re.findall(r"(?m)^ *(\w+) = ", code)) - {
        "risk_with_lab",
        "risk_without_lab",
        "risk_stale",
        "risk_updated",
    }
    for name in names:
        code = re.sub(rf"(?<![.\w]){name}\b(?!=)", f"my_{name}", code)
    return code.replace("\n", "  # my own work\n\n").replace(", ", ",")


def reworded(prose):
    """Every twelfth word changed."""
    return " ".join("indeed" if place % 12 == 11 else word for place, word in enumerate(prose.split(" ")))


def read_csv(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"), newline="")))


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def killed(action, after):
    """Do ``action`` in a process that dies, with no tidying, at its write number ``after``. Say if it did."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    writes = iter(range(after))

    def dying(function, is_write=lambda *arguments: True):
        def call(*arguments, **options):
            if is_write(*arguments) and next(writes, None) is None:
                os._exit(9)
            return function(*arguments, **options)

        return call

    Ledger._rows = dying(Ledger._rows, lambda ledger, query, *values: query.startswith(("INSERT", "COMMIT")))
    os.replace, os.unlink = dying(os.replace), dying(os.unlink)
    with contextlib.suppress(BaseException):
        action()
    os._exit(0)


class Classroom:
    """Drives the real command, in a course that has the sample master released as hw1."""

    def __init__(self, folder, roster=None):
        self.root, self.folder = folder, folder / "course"
        if roster is None:  # the course is there already
            return
        (folder / "roster.csv").write_text(roster, encoding="utf-8")
        assert main(["course", "init", str(self.folder), str(folder / "roster.csv"), "--name", COURSE]) == 0
        self.release(master())

    def run(self, *arguments, status=0):
        """Return all that the command printed."""
        with contextlib.redirect_stdout(io.StringIO()) as said, contextlib.redirect_stderr(said):
            code = main(["course", *map(str, arguments), "--course", str(self.folder)])
        assert status in (None, code), said.getvalue()
        return said.getvalue()

    def release(self, notebook, name="hw1", status=0):
        (self.root / f"{name}.ipynb").write_text(json.dumps(notebook))
        said = self.run("release", self.root / f"{name}.ipynb", status=status)
        if status == 0:
            self.released = json.loads((self.folder / "release" / f"{name}.ipynb").read_bytes())
        return said

    def write(self, name, text):
        (self.root / name).write_bytes(text.encode())
        return self.root / name

    def grade(self, files, *options, name="in"):
        return self.run("grade", "hw1", self.hand_in(files, name), *options)

    def sheet(self, name, *options):
        self.run("answers", "hw1", self.root / name, *options)
        return self.root / name

    def fill(self, sheet, **marks):
        """Give each student, or ``_007``, a mark or a mark and a comment."""
        rows = read_csv(sheet)
        for row in rows:
            if (mark := marks.get(row["id"], marks.get(f"_{row['id']}"))) is not None:
                row["mark"], row["comment"] = mark if isinstance(mark, tuple) else (mark, row["comment"])
        write_csv(sheet, rows)
        return sheet

    def saved(self, page, name, edits):
        """What a marking page saves after ``edits``, each a student and a mark, in the order made."""
        data = json.loads(re.search(r'type="application/json">(.*)</script>', page.read_text("utf-8"))[1])
        items = {item["id"]: item for item in data["items"]}
        marks = {
            who: {
                key: items[who][key]
                for key in ("id", "question", "version", "submission", "maximum", "comment")
            }
            | {"points": points, "edited": clock}
            for clock, (who, points) in enumerate(edits, 1)
        }
        about = {"format": 1, "assignment": "hw1", "page": data["page"], "copy": "x", "marker": "Sam"}
        return self.write(name, json.dumps(about | {"marks": list(marks.values())}))

    def feedback(self, student_id):
        self.run("feedback", "hw1")
        return html.unescape((self.folder / "feedback" / "hw1" / f"{student_id}.html").read_text("utf-8"))

    def solved(self, student_id, only=None, **changes):
        notebook = copy.deepcopy(self.released)
        answers = {"id": f'STUDENT_ID = "{student_id}"', "a1": MEAN, "a2": SPREAD, "a3": largest(student_id)}
        for name, source in (only or {**answers, **changes}).items():
            cell(notebook, name)["source"] = source
        return notebook

    def hand_in(self, files, name="in"):
        """Write a folder or, if the name ends in .zip, an archive."""
        contents = {k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in files.items()}
        target = self.root / name
        if name.endswith(".zip"):
            with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
                for path, data in contents.items():
                    archive.writestr(path, data)
        else:
            for path, data in contents.items():
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                (target / path).write_bytes(data)
        return target

    def rows(self, name="hw1"):
        self.run("export", name, self.root / "marks.csv", "--force")
        return read_csv(self.root / "marks.csv")

    def row(self, student_id):
        return next(row for row in self.rows() if row["id"] == student_id)

    def results(self):
        return {row["id"]: (row["status"], row["total"]) for row in self.rows() if row["id"]}
