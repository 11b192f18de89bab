import numpy as np


def a_score_and_its_error(sheet):
    v1, v2, *x = sheet.numbers
    return np.sum((x - np.c_[[v1, v2]] @ np.linalg.lstsq(np.c_[[v1, v2]], x)[0]) ** 2)


def the_first_share(sheet):
    a, c, b = sheet.numbers
    t = np.linspace(0, np.pi, 5000)
    return np.max(a * np.cos(t) ** 2 + 2 * b * np.cos(t) * np.sin(t) + c * np.sin(t) ** 2) / (a + c)


def from_singular_values(sheet):
    variances = np.vstack([np.diag(sheet.numbers), -np.diag(sheet.numbers)]).var(axis=0)
    return variances[:2].sum() / variances.sum()


def the_top_of_the_noise(sheet):
    """The spectrum ends where the inverse of its Stieltjes transform turns."""
    N, n = sheet.numbers
    g = np.linspace(0.01, 0.99, 20_000) * N / n
    return np.min(1 / g + 1 / (1 - g * n / N))


def one_thing_measured_many_times(sheet):
    n, rho = sheet.numbers[:2]
    variances = np.linalg.eigvalsh(np.where(np.eye(int(n)), 1, rho))
    return [variances.max() / variances.sum()]
