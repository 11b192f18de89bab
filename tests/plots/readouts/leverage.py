import lecturekit as lk


def expected(x, y, chosen):
    fit = lk.regression.polynomial_fit(x, y, 1)
    return {
        "slope": fit.coef[1],
        "leverage": fit.leverage[chosen],
        "leave-one-out residual": fit.loo_residuals[chosen],
    }
