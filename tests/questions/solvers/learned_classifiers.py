import numpy as np
from sklearn.neighbors import KNeighborsClassifier


def a_vote_of_neighbours(sheet):
    x, (y,) = sheet.after("$x$", 9), sheet.tables[0]
    return (
        KNeighborsClassifier(int(sheet.after("k = ")))
        .fit(x[:, None], y)
        .predict_proba([[sheet.after("x = ")]])[0, 1]
    )


def excess_risk(sheet):
    share, q, says = sheet.tables[0].T
    return share @ np.abs(says - q) - share @ np.minimum(q, 1 - q)


def three_parts_of_a_risk(sheet):
    parts = np.diff(sheet.numbers, prepend=0)
    return [parts[2], ["inputs", "flexible", "cases"][parts.argmax()]]


def two_learners_at_three_sizes(sheet):
    errors = sheet.tables[0]
    return [errors[0].min() - errors.min()]
