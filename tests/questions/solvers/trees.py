import numpy as np
from scipy import optimize
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeRegressor


def the_best_stump(sheet):
    x, y = sheet.tables[0]
    stump = DecisionTreeRegressor(max_depth=1).fit(x[:, None], y)
    return [stump.tree_.threshold[0], len(y) * y.var() - np.sum((y - stump.predict(x[:, None])) ** 2)]


def gini_after_a_split(sheet):
    # The chance that two draws from one child differ.
    children = [np.repeat([0, 1], row.astype(int)) for row in sheet.tables[0]]
    return np.average(
        [np.mean(child[:, None] != child) for child in children], weights=list(map(len, children))
    )


def gain_in_entropy(sheet):
    ripe, unripe, sent = map(int, sheet.numbers)
    melons = np.arange(ripe + unripe)
    return mutual_info_score(melons < ripe, melons < sent) / np.log(2)


def the_weakest_link(sheet):
    N, leaves, kept, collapsed = sheet.numbers
    return optimize.brentq(lambda alpha: kept / N + alpha * leaves - collapsed / N - alpha, 0, 100)


def a_split_that_changes_no_vote(sheet):
    counts = sheet.tables[0]
    w, q = counts.sum(axis=1) / counts.sum(), counts[:, 1] / counts.sum(axis=1)
    return [2 * w.prod() * (q[0] - q[1]) ** 2]
