import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model
from sklearn.utils.estimator_checks import parametrize_with_checks

from lecturekit import datasets
from lecturekit._linear import thin_qr
from lecturekit.regression import Polynomial, Ridge, least_squares, minimum_norm, polynomial_fit, ridge

x6, y6 = [0, 1, 2, 3, 4, 5], [1, 3, 2, 5, 4, 8]


def data(N, n):
    rng = np.random.default_rng(0)
    return rng.normal(3, 1, (N, n)), rng.normal(size=N)


def refitted(fit, X, y):
    return [y[i] - fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]])[0] for i in range(len(y))]


@pytest.mark.parametrize(
    ("name", "digits"), [("longley", 10), ("filip", 11), ("pontius", 11), ("wampler1", 8)]
)
def test_nist_certified_values(name, digits):
    cases, certified = datasets.nist(name), datasets.nist_certified(name)
    y = cases.pop("y")
    fit = least_squares(cases, y) if name == "longley" else polynomial_fit(cases, y, len(certified) - 1)
    assert_allclose(fit.coef, certified.estimate, rtol=10.0**-digits)
    assert_allclose(fit.std_error, certified.std_error, rtol=1e-10, atol=1e-8 * (name == "wampler1"))


def test_rational_arithmetic():
    line, parabola = least_squares(x6, y6), polynomial_fit(x6, y6, 2)
    assert_allclose(line.coef, [19 / 21, 41 / 35])
    assert_allclose(line.leverage, np.array([55, 31, 19, 19, 31, 55]) / 105)
    assert_allclose(parabola.coef, [3 / 2, 39 / 140, 5 / 28])
    assert parabola.rss == pytest.approx(197 / 35)
    assert np.mean(parabola.loo_residuals**2) == pytest.approx(363295837 / 68309340)
    assert_allclose(polynomial_fit(x6, y6, 0).coef, [23 / 6])


@pytest.mark.parametrize(
    ("fit", "n"),
    [
        (least_squares, 3),
        (lambda X, y: least_squares(X, y, intercept=False), 3),
        (lambda X, y: polynomial_fit(X, y, 2), 2),
        (lambda X, y: ridge(X, y, 2), 3),
        (lambda X, y: ridge(X, y, 2, intercept=False), 3),
        (lambda X, y: ridge(X, y, 1e-12), 30),
        (minimum_norm, 3),
    ],
)
def test_diagnostics_match_their_definitions(fit, n):
    X, y = data(12, n)
    result, units = fit(X, y), [fit(X, unit) for unit in np.eye(12)]
    assert_allclose(result.loo_residuals, refitted(fit, X, y))
    assert_allclose(result.fitted, result.predict(X))
    assert_allclose(result.leverage, [unit.fitted[i] for i, unit in enumerate(units)])
    assert result.degrees_of_freedom == pytest.approx(result.leverage.sum())
    variance = result.rss / sum(unit.rss for unit in units)
    assert_allclose(result.std_error**2, variance * sum(unit.coef**2 for unit in units))
    assert_allclose(pickle.loads(pickle.dumps(result)).predict(X), result.fitted)


@pytest.mark.parametrize("n", [3, 30])
def test_ridge_and_minimum_norm_against_other_solvers(n):
    X, y = data(12, n)
    peer = linear_model.Ridge(0.7).fit(X, y)
    assert_allclose(ridge(X, y, 0.7).coef, [peer.intercept_, *peer.coef_])
    assert_allclose(minimum_norm(X, y, intercept=False).coef, np.linalg.pinv(X) @ y)


def test_products_of_inputs():
    X, _ = data(20, 2)
    fit = polynomial_fit(X, 1 + 2 * X[:, 1] - 3 * X[:, 0] * X[:, 1], 2)
    assert fit.terms == ("intercept", "x1", "x2", "x1^2", "x1 x2", "x2^2")
    assert_allclose(fit.coef, [1, 0, 2, 0, -3, 0], atol=1e-11)
    assert "e-" not in repr(fit)


def test_units_do_not_matter():
    X, y = data(20, 3)
    units = np.array([1e-100, 1, 1e100])
    assert_allclose(least_squares(X * units, y).coef[1:] * units, least_squares(X, y).coef[1:])


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (lambda X: X.a + 0.1 * X.b, "'a', 'b', 'extra' are collinear"),
        (lambda X: X.a + 1e9, "'a', 'extra' are collinear"),
        (lambda X: 0.1, "'extra' is constant"),
    ],
)
@pytest.mark.parametrize("N", [20, 5000])
def test_collinear_columns_are_named(extra, message, N):
    X, y = data(N, 3)
    with pytest.raises(ValueError, match=f"{message}.*ridge.*minimum_norm"):
        least_squares(pd.DataFrame(X, columns=list("abc")).assign(extra=extra), y)


def test_too_many_coefficients():
    with pytest.raises(ValueError, match=r"6 coefficients but only 5 case.*ridge"):
        least_squares(*data(5, 5))
    with pytest.raises(ValueError, match="too few distinct"):
        polynomial_fit([0, 0, 1, 1], [1, 2, 3, 4], 2)
    with pytest.raises(ValueError, match="Lower the degree"):
        polynomial_fit(x6, y6, 10**9)


@pytest.mark.parametrize("fit", [least_squares, minimum_norm])
def test_leverage_one_has_no_loo_residual(fit):
    X, y = data(10, 2)
    X[:, 1] = np.arange(10) == 4
    result = fit(X, y)
    with pytest.warns(RuntimeWarning, match=r"Leverage is 1 in row\(s\) 4\."):
        assert np.flatnonzero(np.isnan(result.loo_residuals)).tolist() == [4]
    assert result.leverage[4] == 1
    assert "no leave-one-out residual" in repr(result)
    saturated = fit(*data(4, 3))
    with pytest.warns(RuntimeWarning):
        assert np.isnan(saturated.loo_residuals).all()
    assert np.isnan(saturated.std_error).all()


@pytest.mark.parametrize("fit", [least_squares, minimum_norm])
def test_leverage_just_below_one_keeps_its_digits(fit):
    X, y = data(10, 1)
    X[0] = 1e7
    assert fit(X, y).loo_residuals[0] == pytest.approx(refitted(fit, X, y)[0], rel=1e-7)


def test_named_columns():
    cars = datasets.auto_mpg()
    fit = least_squares(cars[["weight", "horsepower"]], cars.mpg)
    assert [line.split()[0] for line in repr(fit).splitlines()[1:4]] == ["intercept", "weight", "horsepower"]
    assert_allclose(fit.predict(cars[["horsepower", "weight"]]), fit.fitted)
    with pytest.raises(ValueError, match="the fit used"):
        fit.predict(cars[["weight", "cylinders"]])
    for learn in (least_squares, Polynomial().fit):
        with pytest.raises(ValueError, match="different order"):
            learn(cars[["weight"]], cars.mpg[::-1])


@parametrize_with_checks([Polynomial(), Ridge(), Ridge(0)])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("shape", [(1, 1), (9, 1), (7, 7), (300, 40)])
def test_thin_qr_is_numpys(shape):
    design = np.asfortranarray(np.random.default_rng(0).normal(size=shape))
    for ours, numpys in zip(thin_qr(design), np.linalg.qr(design), strict=True):
        np.testing.assert_allclose(ours, numpys, atol=1e-12)


def test_thin_qr_stays_orthonormal_on_nearly_collinear_columns():
    design = np.vander(np.linspace(0, 1, 100), 25)
    Q, R = thin_qr(design)
    np.testing.assert_allclose(Q.T @ Q, np.eye(25), atol=1e-14)
    np.testing.assert_allclose(Q @ R, design, atol=1e-14)
