"""Whatever the order of events, a total is either what a simple model says or withheld for a reason."""

import json
import os
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from sample_course import SPREAD, Classroom, cell, killed, master, other_assignment, read_csv

STUDENTS = ("a1", "b2", "c3")
POINTS = (0, 0.5, 1)
REASON = "a private matter"


@dataclass
class Sheet:
    path: Path
    saw: dict  # each student's submission when it was written
    maximum: int
    agreed: dict  # what it showed, or last put in
    given: list  # and all that it ever did
    ids: dict  # as they then were
    typed: dict = field(default_factory=dict)
    conflicts: dict = field(default_factory=dict)  # whether each student and mark has been settled


class Term:
    """The model, beside a real course. A mark by hand is its points and what its marker had before them."""

    def __init__(self, folder, draw, met):
        self.room, self.draw, self.met = (
            Classroom(folder, "\n".join(["id,name", *(f"{s},Name {s}" for s in STUDENTS)])),
            draw,
            met,
        )
        self.maximum, self.lenient, self.regraded, self.count = 2, False, True, 0
        self.work, self.written, self.override, self.sheets, self.downloads = {}, {}, {}, [], []
        self.ids, self.saves, self.adjusted = {who: who for who in STUDENTS}, [], Counter()
        self.tested, self.fell, self.accepted = {}, set(), set()  # the last two hold submissions
        self.room.release(master(), "uncollected")
        self.room.release(master())
        for who in STUDENTS:
            self.submit(who)

    def totals(self):
        return [row["total"] for row in self.room.rows()]

    def do(self, *arguments):
        """One command in three is killed. That leaves no wrong total behind, and it is then repeated."""
        if self.draw.random() > 1 / 3:
            return self.room.run(*arguments, status=None)
        before = self.totals()
        self.met["kill"] += killed(lambda: self.room.run(*arguments), self.draw.randrange(6))
        midway = self.totals()
        said = self.room.run(*arguments, status=None)
        assert all(total in ("", *ends) for total, *ends in zip(midway, before, self.totals(), strict=True))
        return said

    def submit(self, who):
        self.count, right = self.count + 1, self.draw.random() < 0.5
        notebook = self.room.solved(who, a2=SPREAD if right else "spread = min", q4=f"Try {self.count}.")
        self.downloads.append(self.room.hand_in({f"{who}.ipynb": notebook}, f"in{self.count}"))
        self.do("grade", "hw1", self.downloads[-1])
        self.work[who] = self.count, right
        self.regrade()

    def regrade(self):
        """Every release rewords the handout, so a mark that falls is in doubt."""
        self.regraded = True
        for submission, right in self.work.values():
            if passes := right or self.lenient:
                self.fell.discard(submission)
            elif self.tested.get(submission):
                self.fell.add(submission)
            self.tested[submission] = passes

    def grade_an_old_download(self, who):
        self.do("grade", "hw1", self.draw.choice(self.downloads), "--again")
        self.regrade()

    def lose_the_stored_files(self, who):
        before = self.totals()
        for file in (self.room.folder / "assignments" / "hw1" / "submissions").iterdir():
            file.unlink()
        assert self.room.run("grade", "hw1", "--again").count("is missing") == len(STUDENTS)
        assert self.totals() == before
        for download in self.downloads:
            self.room.run("grade", "hw1", download)
        self.met["lost"] += 1

    def rename(self, who):
        self.count += 1
        self.do("rename", self.ids[who], new := f"{who}x{self.count}")
        self.ids[who] = new
        self.met["renamed"] += 1

    def slip(self, who):
        """Each of these is refused, and so changes nothing."""
        roster = self.room.write("new.csv", f"id,name\n{self.ids[who]},Someone Else\n")
        other = self.room.write("hw1.ipynb", json.dumps(other_assignment("top")))
        for command in (
            ["enrol", roster],
            ["release", other],
            ["export", "hw1", self.room.folder / "course.db", "--force"],
        ):
            self.room.run(*command, status=1)
        self.met["slip"] += 1

    def adjust(self, who):
        self.room.run("adjust", "hw1", self.ids[who], 1, "--reason", REASON)
        self.room.run("extend", "hw1", self.ids[who], "2999-01-01", "--reason", REASON)
        self.adjusted[who] += 1

    def accept(self, who):
        for student in STUDENTS:
            if self.expected(student)[0] == "review: fell":
                self.do("accept", "hw1", self.ids[student], "--reason", REASON)
                self.accepted.add(self.work[student][0])

    def mark_in_a_page(self, who):
        """The marker saves after each change of mind, and the files are read in any order."""
        page, edits = self.room.sheet("page.html", "--force"), self.draw.choices(POINTS, k=2)
        edits += [self.written.get(who, POINTS)[0]]
        files = [
            self.room.saved(page, f"{len(self.saves) + n}.json", [(self.ids[who], p) for p in edits[: n + 1]])
            for n in range(3)
        ]
        for file in self.draw.sample(files, 3):
            self.do("marks", "hw1", file)
        self.written[who], self.saves = (edits[-1], self.work[who][0], self.maximum), self.saves + files
        self.met["page"] += 1

    def read_an_old_save(self, who):
        self.do("marks", "hw1", self.draw.choice(self.saves))

    def release(self, who):
        notebook, self.count = master(), self.count + 1
        self.maximum, self.lenient, self.regraded = self.draw.choice([1, 2]), self.draw.random() < 0.5, False
        cell(notebook, "q4").metadata.nbgrader.points = self.maximum
        cell(notebook, "ask4").source += f"\nWording number {self.count} of the question."
        if self.lenient:
            cell(
                notebook, "q2"
            ).source = "### BEGIN HIDDEN TESTS\nassert spread([0]) == 0\n### END HIDDEN TESTS"
        self.do("release", self.room.write("hw1.ipynb", json.dumps(notebook)))

    def mark(self, who):
        self.written[who] = self.draw.choice(POINTS), self.work[who][0], self.maximum
        self.do("mark", "hw1", self.ids[who], "q4", self.written[who][0])
        self.settle(who)

    def settle(self, who):
        for sheet in self.sheets:
            sheet.conflicts |= {row: True for row in sheet.conflicts if row[0] == who}

    def override_a_test(self, who):
        self.override[who] = self.draw.choice([None, (1, self.work[who][0], self.lenient)])
        self.do("mark", "hw1", self.ids[who], "q2", 1 if self.override[who] else "clear", "--reason", REASON)

    def write_a_sheet(self, who):
        path, saw = self.room.sheet(f"sheet{len(self.sheets)}.csv"), {s: self.work[s][0] for s in STUDENTS}
        self.sheets.append(
            Sheet(path, saw, self.maximum, dict(self.written), list(self.written.items()), dict(self.ids))
        )

    def read_a_sheet(self, who):
        sheet, typed = self.draw.choice(self.sheets[-3:]), {who: self.draw.choice(POINTS)}
        sheet.typed |= typed
        conflicts = self.do(
            "marks", "hw1", self.room.fill(sheet.path, **{sheet.ids[who]: typed[who]})
        ).partition("Conflicts")[2]
        for student, points in sheet.typed.items():
            theirs, now = (points, sheet.saw[student], sheet.maximum), self.written.get(student)
            if theirs in (now, sheet.agreed.get(student)):
                outcome = "same row" if theirs == now else "stale row"
            elif now == sheet.agreed.get(student) and (student, theirs) not in sheet.given:
                outcome = "new row"
                self.written[student] = sheet.agreed[student] = theirs
                sheet.given.append((student, theirs))
                if (student, points) in sheet.conflicts:
                    self.settle(student)
            else:
                outcome = "stale row" if sheet.conflicts.setdefault((student, points), False) else "conflict"
            assert (f"{self.ids[student]} q4," in conflicts) == (outcome == "conflict")
            self.met[outcome] += 1

    def step(self):
        events = {
            self.submit: 1,
            self.grade_an_old_download: 1 if self.regraded else 8,
            self.release: 2,
            self.rename: 0.5,
            self.slip: 0.5,
            self.adjust: 0.5,
            self.mark: 3,
        }
        events |= {self.override_a_test: 1, self.write_a_sheet: 2} if self.regraded else {}
        events |= (
            {self.mark_in_a_page: 1, self.lose_the_stored_files: 0.5, self.accept: 1} if self.regraded else {}
        )
        events |= {self.read_an_old_save: 1} if self.saves else {}
        events |= {self.read_a_sheet: 5} if self.sheets else {}
        self.draw.choices(list(events), list(events.values()))[0](self.draw.choice(STUDENTS))

    def expected(self, who):
        """Why there is no total, or else the total."""
        (submission, right), written, override = self.work[who], self.written.get(who), self.override.get(who)
        if not self.regraded:
            return "waiting", ""
        if any(mark and mark[1] != submission for mark in (written, override)):
            return "review: resubmitted", ""
        if written and written[2] != self.maximum:
            return "review: another maximum", ""
        if override and override[2] != self.lenient:
            return "review: another test", ""
        if submission in self.fell - self.accepted and not override:
            return "review: fell", ""
        if not written:
            return "unmarked", ""
        second = override[0] if override else 4 * (right or self.lenient)
        return "graded", f"{6 + second + written[0] + self.adjusted[who]:g}"

    def compare(self):
        for who, row in zip(STUDENTS, self.room.rows(), strict=True):
            (why, total), written = self.expected(who), self.written.get(who)
            assert (row["id"], row["status"], row["total"]) == (self.ids[who], why.partition(":")[0], total)
            assert row["q4"] == (f"{written[0]:g}" if written else "")
            self.met[why] += 1
        assert REASON not in self.room.feedback(self.ids[self.draw.choice(STUDENTS)])
        self.room.run("totals", self.room.root / "term.csv", "--missing-as-zero", "--force")
        assert {row["total"] for row in read_csv(self.room.root / "term.csv")} == {""}


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_no_mark_differs_from_the_model_without_a_flag(tmp_path, in_process):
    met = Counter()
    for seed in range(4):
        (tmp_path / str(seed)).mkdir()
        term = Term(tmp_path / str(seed), random.Random(seed), met)
        for _ in range(75):
            term.step()
            term.compare()
    # Seven standings, four fates of a row and five kinds of event: a walk that missed one would prove little.
    assert len(met) == 16
    assert min(met.values()) >= 3, met
