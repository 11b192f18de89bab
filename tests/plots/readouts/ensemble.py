import numpy as np
from sklearn.tree import DecisionTreeRegressor

import lecturekit as lk


def expected(x, y, members):
    grid, X, y = np.linspace(0, 1, 201), np.c_[x], np.array(y)
    trees = np.column_stack(
        [DecisionTreeRegressor().fit(X[rows], y[rows]).predict(np.c_[grid]) for rows in members]
    )
    parts = lk.combining.decompose_ambiguity(np.sin(2 * np.pi * grid), trees)
    return {"mean error of the trees": parts.member_error, "error of their average": parts.error}
