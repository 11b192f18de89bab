import numpy as np
from sklearn.model_selection import PredefinedSplit

import lecturekit as lk


def expected(x, y, fold, K, degree, shown):
    learner = lk.regression.Polynomial(degree)
    result = lk.selection.cross_validate(learner, np.c_[x], y, folds=PredefinedSplit(fold))
    return {"its error": result.fold_errors[shown], "cross-validated error": result.error}
