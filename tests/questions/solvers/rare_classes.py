from scipy import stats
from scipy.optimize import brentq, linprog


def spending_the_allowance(sheet):
    spam, good = sheet.tables[0].T
    return -linprog(-spam, A_ub=[good], b_ub=sheet.numbers, bounds=(0, 1)).fun


def above_every_negative(sheet):
    N, percent = sheet.numbers
    return stats.beta.sf(percent / 100, 1, N)


def only_some_were_examined(sheet):
    tp, every, fn = sheet.numbers
    return 1 / (1 + every * fn / tp)


def after_undersampling(sheet):
    every, said = sheet.numbers
    return brentq(lambda q: q / (q + (1 - q) / every) - said, 0, 1)


def reading_a_partial_area(sheet):
    reported, limit = sheet.numbers
    return 1 - 2 * (1 - reported) * (1 - limit / 2)


def a_detector_with_a_limit(sheet):
    cut = stats.expon.isf(sheet.after("at most") / 100)
    return [stats.expon.sf(cut, scale=sheet.after("mu = "))]
