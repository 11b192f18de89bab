import numpy as np
from scipy import linalg, optimize, stats
from sklearn.linear_model import lars_path


def what_forward_selection_misses(sheet):
    rss = {frozenset(name.split(" and ")): float(value) for name, value in sheet.rows[0]}
    chosen = frozenset()
    for _ in range(2):
        chosen = min((chosen | {name} for name in set("ABC") - chosen), key=rss.get)
    return rss[chosen]


def soft_thresholding(sheet):
    a, (z,), penalty = sheet.after("X_j = "), sheet.tables[0], sheet.after(r"\lambda = ")
    X = linalg.hadamard(4)[:, 1:] / 2 * a**0.5
    alphas, _, path = lars_path(X, X @ z / a, method="lasso")
    return [np.interp(penalty, 4 * alphas[::-1], path[1, ::-1]), 4 * alphas[0]]


def a_penalty_from_a_prior(sheet):
    noise, prior = sheet.numbers[:2]
    # With one case at x = y = 1, ridge gives 1 / (1 + penalty).
    mode = optimize.minimize_scalar(lambda b: ((1 - b) / noise) ** 2 + (b / prior) ** 2, tol=1e-12).x
    return 1 / mode - 1


def a_bound_for_a_list(sheet):
    n, N, delta = sheet.numbers
    return optimize.brentq(lambda margin: 2**n * 2 * np.exp(-2 * N * margin**2) - delta, 0, 1)


def a_paired_standard_error(sheet):
    return stats.sem(np.subtract(*sheet.tables[0]))


def a_change_of_units(sheet):
    a, z, penalty, c = (sheet.after(words) for words in ("X = ", "Y = ", "lambda = ", "values by"))
    return [c * optimize.minimize_scalar(lambda b: a * (c * b) ** 2 / 2 - z * c * b + penalty * abs(b)).x]
