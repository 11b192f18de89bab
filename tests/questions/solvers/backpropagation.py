import numpy as np
from scipy.special import expit, log_softmax, logit
from sklearn.neural_network import MLPRegressor


def slope(f):
    return (f(1e-6) - f(-1e-6)) / 2e-6


def counting_weights(sheet):
    n, s, K = map(int, sheet.numbers)
    fit = MLPRegressor(hidden_layer_sizes=[s]).partial_fit(np.ones((2, n)), np.ones((2, K)))
    return sum(array.size for array in fit.coefs_ + fit.intercepts_)


def one_unit_both_ways(sheet):
    c, x, y, h = sheet.numbers[:4]
    return [
        slope(lambda d: ((c + d) * h - y) ** 2 / 2),
        slope(lambda d: (c * expit(logit(h) + d * x) - y) ** 2 / 2),
    ]


def a_finite_difference(sheet):
    up, high, down, low = sheet.numbers
    return np.polyfit([up, -down], [high, low], 1)[0]


def the_gradient_at_a_softmax(sheet):
    first, *others, h = sheet.numbers
    return slope(lambda d: -log_softmax([first + d * h, *others])[0])


def a_weight_used_twice(sheet):
    w, x, y = sheet.after("when", 3)

    def loss(w):
        return (w * max(0, w * x) - y) ** 2 / 2

    return [round((loss(w + 1e-5) - loss(w - 1e-5)) / 2e-5)]
