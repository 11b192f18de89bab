"""What Gradescope runs on each submission: the scoring of ``course grade``, in its layout and format."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any

from .._files.disk import read_json, write_bytes
from .._files.errors import CourseError
from .._identity import id_key
from .._lms.downloads import downloads
from .._master.cells import Master
from .._run.frame import Frame
from .._run.sandbox import Limits, Sandbox
from .._run.scoring import TRIAL, Scorer
from .._run.submission import Submission
from .._run.verify import why_the_solution_fails

_SECONDS = 540  # of Gradescope's ten minutes, after which it would give zero whatever had been earned


def results(root: Path) -> dict[str, Any]:
    folder = root / "source" / "assignment"
    settings = read_json(folder / "settings.json")
    frame = Frame(
        Master(settings["name"], (folder / "master.ipynb").read_bytes()),
        settings["course"],
        [(folder / f"handout-{number}.ipynb").read_bytes() for number in range(settings["handouts"])],
        {name: (folder / "data" / name).read_bytes() for name in settings["files"]},
    )
    notebooks = {}
    for file in downloads(root / "submission"):
        with contextlib.suppress(CourseError):
            if frame.fits(submission := Submission.read(file.data)):
                notebooks[file.data] = submission
    if len(notebooks) != 1:
        return _not_graded(f"it holds {len(notebooks)} notebooks of this assignment. Submit exactly one.")
    (submission,) = notebooks.values()

    (root / "results").mkdir(exist_ok=True)
    private = [folder, root / "results", root / "submission_metadata.json"]
    sandbox = Sandbox(Limits(settings["timeout"], settings["memory"], _SECONDS), private, disposable=True)
    scorer = Scorer(frame, sandbox)
    # With no results file, Gradescope reports an error and no mark.
    if why_the_solution_fails(scorer, TRIAL):
        raise SystemExit("The master's own solution loses marks here. Check the limits and the libraries.")
    emails = [
        id_key(user.get("email") or "") for user in read_json(root / "submission_metadata.json")["users"]
    ]
    ids = [settings["ids"][email] for email in emails if email in settings["ids"]]
    notes = (
        [] if ids else ["the email address is not on the roster, so the id in the notebook was not checked"]
    )
    ids = ids or [submission.setting("STUDENT_ID") or "unknown"]
    score = scorer.score(submission, ids[0], ids)
    if score.status == "crashed":
        return _not_graded(f"{score.note}.")
    notes += filter(None, [score.note])
    if sandbox.out_of_time:
        notes.append("there was no time left to run it again for follow-through marks")
    tests = [
        {
            "name": test.title or name,
            "score": score.marks[name],
            "max_score": test.points,
            "output": "\n".join(score.remarks[name]),
            "visibility": settings["visibility"],
            "extra_data": {"question": name},
        }
        for name, test in frame.master.tests.items()
    ]
    output = (
        f"To be reviewed by your instructor: {'; '.join(notes)}."
        if notes
        else "Your notebook was received and run."
    )
    return {"output": output, "tests": tests, "extra_data": {"status": score.status}} | (
        {} if tests else {"score": 0}
    )


def _not_graded(why: str) -> dict[str, Any]:
    return {"score": 0, "output": f"NOT GRADED, because {why}", "extra_data": {"status": "not graded"}}


def main(root: Path) -> None:
    as_text = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    write_bytes(root / "results" / "results.json", json.dumps(results(root) | as_text, indent=1).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
