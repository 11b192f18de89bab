from itertools import product

import numpy as np
from scipy import stats


def members_that_miss_a_case(sheet):
    N, M = sheet.numbers
    return M * stats.binom(N, 1 / N).pmf(0)


def out_of_bag(sheet):
    return (
        np.mean([float(value) for sample, value in sheet.rows[0] if "A" not in sample]) - sheet.numbers[0]
    ) ** 2


def a_handicap_that_pays(sheet):
    def variance(v, rho, M):
        return (M * v + M * (M - 1) * rho * v) / M**2

    bagged, forest = sheet.tables[0]
    return [variance(*forest, sheet.numbers[0]), variance(*bagged, 1e9) - variance(*forest, 1e9)]


def a_stacking_weight(sheet):
    (y, _, a, b), w = sheet.tables[0].T, np.linspace(0, 1, 10_001)[:, None]
    return w[np.sum((y - w * a - (1 - w) * b) ** 2, axis=1).argmin(), 0]


def bagging_a_median(sheet):
    return [np.median(list(product(sheet.numbers[:3], repeat=3)), axis=1).mean()]
