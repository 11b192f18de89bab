import numpy as np
from scipy import stats


def counting_pairs(sheet):
    return stats.mannwhitneyu(sheet.numbers[:3], sheet.numbers[3:], method="asymptotic").statistic / 12


def the_cheapest_corner(sheet):
    percent, miss, alarm = sheet.numbers
    return min(alarm * (100 - percent) * x + miss * percent * (1 - y) for x, y in sheet.lines[0]) / 100


def two_bell_curves(sheet):
    m0, s0, m1, s1 = sheet.numbers
    grid = stats.norm.ppf((np.arange(4000) + 0.5) / 4000, m0, s0)
    return stats.norm.ppf(stats.norm.sf(grid, m1, s1).mean())


def where_to_spend_labels(sheet):
    sizes, variances = sheet.tables[0].T
    return np.linalg.norm(np.sqrt(variances / (sizes * [1, sheet.numbers[0]])))


def padded_with_easy_negatives(sheet):
    auc, hard, easy = sheet.numbers[:3]
    # One curve with that area has a single corner, at (0, 2 auc - 1).
    return [np.trapezoid([2 * auc - 1, 1, 1], [0, hard / (hard + easy), 1])]
