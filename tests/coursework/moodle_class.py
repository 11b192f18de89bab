"""Six students, and their worksheets and downloads in the form that Moodle 5.0 writes."""

import zipfile

from sample_course import Classroom, write_csv

PEOPLE = {"s101": "Ann Lee", "s102": "Bob O'Neil", "s103": "Zoë Müller", "s104": "Dan Wu", "s105": "Eve Ray"}
GROUPS = {
    "s101": ("Red", 1),
    "s102": ("Red", 1),
    "s103": ("Blue", 2),
    "s104": ("Blue", 2),
    "s105": ("Green", 3),
}
NUMBERS = dict(zip(PEOPLE, (5, 1, 2, 6, 3), strict=True))  # some of which are also groups' numbers
DUE = ("2020-12-28 07:46", "--zone", "Europe/London", "--penalty", 10)
LATE = {
    "Status": "Submitted for grading - 2 days late -  - ",
    "Last modified (submission)": "Wednesday, 30 December 2020, 7:46 AM",
}


class MoodleClass(Classroom):
    def __init__(self, folder):
        super().__init__(
            folder, "id,name,email\n" + "".join(f"{s},{n},{s}@example.invalid\n" for s, n in PEOPLE.items())
        )

    def worksheet(self, *, groups=False, offset=0, without=(), **changes):
        rows = [
            {
                "Identifier": f"Participant {NUMBERS[student] + offset}",
                "Full name": name,
                "Email address": f"{student}@example.invalid",
                "Status": "Submitted for grading -  - ",
                **({"Group": GROUPS[student][0]} if groups else {}),
                "Grade": "",
                "Maximum Grade": "120.00",
                "Grade can be changed": "Yes",
                "Last modified (submission)": "Sunday, 27 December 2020, 7:46 AM",
                "Last modified (grade)": "-",
                "Feedback comments": "See my notes.   onetwo   ",
            }
            | changes.get(student, {})
            for student, name in PEOPLE.items()
        ]
        write_csv(
            path := self.root / "worksheet.csv",
            [{k: v for k, v in r.items() if k not in without} for r in rows],
        )
        return path

    def download(self, *, groups=False, offset=0, **changes):
        folders = {GROUPS[s] if groups else (name, NUMBERS[s] + offset): s for s, name in PEOPLE.items()}
        files = {
            f"{name}_{number}_assignsubmission_file/a.ipynb": self.solved(s, **changes)
            for (name, number), s in folders.items()
        }
        return self.hand_in(files, "moodle.zip")

    def collect(self, name="hw1", *, groups=False, offset=0, answer="", **changes):
        sheet = self.worksheet(groups=groups, offset=offset, **changes)
        return self.run(
            "grade", name, self.download(groups=groups, offset=offset, q4=answer), "--sheet", sheet
        )

    def upload(self, *options, status=0):
        return self.run("export", "hw1", self.root / "out.csv", "--force", "--sheet", *options, status=status)

    def returned(self, sheet):
        self.run("feedback", "hw1", "--zip", self.root / "up.zip", "--sheet", sheet, "--force")
        with zipfile.ZipFile(self.root / "up.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}
