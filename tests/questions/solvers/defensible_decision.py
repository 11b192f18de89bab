import numpy as np
from scipy import optimize, stats


def the_band_of_doubt(sheet):
    (alarm, miss, doubt, prior), q = sheet.numbers, np.linspace(0, 1, 20_001)
    best = np.argmin([miss * q, alarm * (1 - q), doubt + 0 * q], axis=0)
    return [min(miss * prior, alarm * (1 - prior), doubt), q[best == 1].min()]


def cost_on_a_test_set(sheet):
    alarm, miss, doubt = sheet.numbers
    return np.average([[0, alarm, doubt], [miss, 0, doubt]], weights=sheet.tables[0])


def enough_test_cases(sheet):
    pilot, error, saving = sheet.numbers
    return optimize.brentq(lambda N: saving / (error * (pilot / N) ** 0.5) - 3, 1, 1e7)


def a_dear_mistake_not_seen(sheet):
    saving, cost, m = sheet.numbers[:3]
    return [stats.binom.pmf(0, m, optimize.brentq(lambda rate: saving - rate * cost, 0, 1))]
