from .courses import enrol, history, init, rename, undo
from .deadlines import adjust, deadline, extend, submitted
from .evidence import followup, similar
from .grading import grade
from .marking import accept, answers, comments, mark, marks
from .masters import check, handout, release, score
from .results import export, feedback, gradescope, report, totals

__all__ = [
    "accept",
    "adjust",
    "answers",
    "check",
    "comments",
    "deadline",
    "enrol",
    "export",
    "extend",
    "feedback",
    "followup",
    "grade",
    "gradescope",
    "handout",
    "history",
    "init",
    "mark",
    "marks",
    "release",
    "rename",
    "report",
    "score",
    "similar",
    "submitted",
    "totals",
    "undo",
]
