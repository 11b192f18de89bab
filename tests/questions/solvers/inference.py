import numpy as np


def two_intervals(sheet):
    s, fit, h, t = (
        sheet.after("deviation as"),
        sheet.after("predicts"),
        sheet.after("}x$ is"),
        sheet.after("$t^*$ is"),
    )
    return [fit + t * np.sqrt(s * s * h), fit + t * np.hypot(s, s * h**0.5)]


def an_f_statistic(sheet):
    p, small, N, regions, large = sheet.numbers
    return (small / large - 1) * (N - p - (regions - 1)) / (regions - 1)


def read_an_interaction(sheet):
    coef, (x,) = sheet.tables[0][:, 0], sheet.numbers
    return coef @ [1, x, 1, x] - coef @ [1, x, 0, 0]


def inflated_by_collinearity(sheet):
    error, r2 = sheet.numbers
    return error * np.linalg.inv([[1, r2**0.5], [r2**0.5, 1]])[0, 0] ** 0.5


def a_course_and_its_marks(sheet):
    return [sheet.after("has coefficient") - sheet.after("$t^*$ is") * sheet.after("and standard error")]
