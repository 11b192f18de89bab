import numpy as np
from sklearn.linear_model import Ridge


def a_line_by_hand(sheet):
    x, y = sheet.tables[0]
    own_weight = np.polyval(np.polyfit(x, [0, 0, 0, 1], 1), x[3])
    return [np.polyfit(x, y, 1)[0], own_weight, y[3] - np.polyval(np.polyfit(x[:3], y[:3], 1), x[3])]


def standard_error_of_a_slope(sheet):
    n, N, rss = sheet.numbers[:3]
    return (sheet.after("slope is") * rss / (N - (1 + n))) ** 0.5


def the_missing_residuals(sheet):
    columns, known = np.array([np.ones(4), sheet.numbers[:4]]), sheet.numbers[4:]
    return np.linalg.solve(columns[:, 2:], -columns[:, :2] @ known)[1]


def a_ridge_slope(sheet):
    x, y = sheet.tables[0]
    return Ridge(alpha=sheet.after("penalty is")).fit(x[:, None], y).coef_[0]


def a_line_through_the_origin(sheet):
    x, y = sheet.tables[0]
    return [np.linalg.lstsq(x[:, None], y)[0][0]]


def one_column_entered_twice(sheet):
    squares, products = sheet.numbers[:2]
    # One case with the same two sums has the same normal equations.
    x = np.sqrt(squares)
    return [Ridge(sheet.after("a penalty of"), fit_intercept=False).fit([[x, x]], [products / x]).coef_[0]]
