from math import comb

from scipy import stats
from scipy.optimize import brentq


def rows_and_columns(sheet):
    C = sheet.tables[0]
    return [C[1, 1] / C[1].sum(), C[1, 1] / C[:, 1].sum()]


def two_summaries(sheet):
    C = sheet.tables[0]
    return [1 - (C.diagonal() / C.sum(axis=1)).mean(), stats.hmean(rows_and_columns(sheet))]


def from_study_to_clinic(sheet):
    _, _, hits, passes, percent = sheet.numbers
    odds = percent / (100 - percent) * hits / (100 - passes)
    return odds / (1 + odds)


def a_perfect_record(sheet):
    M = int(sheet.numbers[0])
    return stats.binomtest(M, M).proportion_ci(method="wilson").low


def disagreements(sheet):
    a, b, both = map(int, sheet.numbers)
    n = a + b - 2 * both
    return sum(comb(n, k) for k in range(n + 1) if abs(2 * k - n) >= a - b) / 2**n


def prevalence_from_a_survey(sheet):
    hits, passes, flagged = sheet.numbers[:3]
    return [brentq(lambda p: p * hits + (1 - p) * (100 - passes) - flagged, 0, 1)]
