import numpy as np
from scipy import optimize


def neighbours_on_a_parabola(sheet):
    curve, noise, k = sheet.after("f(x) = "), sheet.after("deviation"), int(sheet.after("average of the"))
    nearest = np.array(sorted(range(-9, 10), key=abs)[:k])
    return np.mean(curve * nearest**2) ** 2 + np.sum(np.full(k, noise / k) ** 2)


def how_near_is_near(sheet):
    N, n, k = sheet.numbers
    return optimize.brentq(lambda side: N * side**n - k, 0, 1)


def shrinking_one_slope(sheet):
    squares, slope, noise, penalty = sheet.numbers
    x = squares**0.5  # one case carries the whole sum of squares
    estimates = x * (slope * x + np.array([-noise, noise])) / (squares + penalty)
    return [estimates.var(), np.mean((estimates - slope) ** 2)]


def where_the_curves_cross(sheet):
    small, bias, large, noise = sheet.numbers
    return round(optimize.brentq(lambda N: bias + small * noise**2 / N - large * noise**2 / N, 1, 1e5))


def read_a_learning_curve(sheet):
    new, training, noise = (line[-1, 1] for line in sheet.lines)
    return "cases" if new - training > 1 else "flexible" if training - noise > 1 else "input"


def neighbours_at_the_edge(sheet):
    slope, noise, k = sheet.numbers[:3]
    means = -slope * np.arange(k)
    return [np.mean(np.outer(means, means) + noise**2 * np.eye(int(k)))]


def where_a_learning_curve_ends(sheet):
    first, N, second = sheet.numbers[:3]
    return [np.polyfit([1 / N, 1 / (4 * N)], [first, second], 1)[1]]
