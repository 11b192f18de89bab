import numpy as np
from sklearn.svm import SVC


def expected(x, u, C):
    fit = SVC(kernel="linear", C=C, tol=1e-8).fit(x, u)
    held = np.flatnonzero(u * fit.decision_function(x) < 1 + 1e-4)
    return {
        "width of the street": 2 / np.linalg.norm(fit.coef_),
        "on or past a kerb": ", ".join("ABCDEF"[i] for i in held),
    }
