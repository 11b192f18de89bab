import numpy as np
from sklearn.ensemble import AdaBoostClassifier


def expected(x, u, rounds):
    """scikit-learn's stumps go by impurity, which agrees with the weighted error in these first rounds."""
    if not rounds:
        return {"rounds": 0}
    fit = AdaBoostClassifier(n_estimators=rounds, random_state=0).fit(x, u)
    return {
        "weighted error ε": fit.estimator_errors_[-1],
        "say α": fit.estimator_weights_[-1] / 2,
        "mistakes of the vote": np.sum(fit.predict(x) != u),
    }
