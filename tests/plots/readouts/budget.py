import numpy as np
from sklearn.linear_model import Lasso, Ridge


def expected(free, penalty, correlation):
    X = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
    ridge = Ridge(penalty, fit_intercept=False).fit(X, X @ free).coef_
    lasso = Lasso(penalty / 2, fit_intercept=False, tol=1e-12).fit(X, X @ free).coef_
    return dict(zip(["ridge b₁", "ridge b₂", "lasso b₁", "lasso b₂"], [*ridge, *lasso], strict=True))
