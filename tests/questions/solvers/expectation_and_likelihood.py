import numpy as np
from scipy import optimize, stats


def variance_of_a_difference(sheet):
    first, second, rho = sheet.numbers
    # Write both in terms of two independent standard variables.
    return (first - rho * second) ** 2 + second**2 * (1 - rho**2)


def within_and_between(sheet):
    share, mean, variance = sheet.tables[0].T
    return share @ (variance + mean**2) - (share @ mean) ** 2


def a_second_sitting(sheet):
    first, spread, second, later, rho, mark = sheet.numbers
    precision = np.linalg.inv([[spread**2, rho * spread * later], [rho * spread * later, later**2]])
    return [second - precision[0, 1] / precision[1, 1] * (mark - first), precision[1, 1] ** -0.5]


def a_rate_of_failure(sheet):
    return 1 / stats.expon.fit(sheet.numbers[:3], floc=0)[1]


def precision_of_a_rate(sheet):
    (N, rate), z, h = sheet.numbers[:2], np.arange(80), 1e-3
    below, here, above = (stats.poisson.logpmf(z, rate + step) for step in (-h, 0, h))
    return (N * np.exp(here) @ (2 * here - below - above) / h**2) ** -0.5


def a_guaranteed_margin(sheet):
    N, delta = sheet.numbers
    return optimize.brentq(lambda margin: 2 * np.exp(-2 * N * margin**2) - delta, 0, 1)


def a_posterior_mode(sheet):
    (N, m), a, q = sheet.numbers[:2], sheet.after("a = "), np.linspace(0, 1, 20_001)
    return q[np.argmax(q**m * (1 - q) ** (N - m) * (q * (1 - q)) ** a)]


def a_random_number_of_repairs(sheet):
    jobs, spread, hours, variance = sheet.numbers[:4]
    # The mean square has a term for each repair, and one for each pair of repairs.
    square = jobs * (variance + hours**2) + (spread + jobs**2 - jobs) * hours**2
    return [square - (jobs * hours) ** 2]


def a_likelihood_with_an_edge(sheet):
    return [stats.beta(sheet.after("Her waits on"), 1).cdf(sheet.after("shorter than"))]
