import numpy as np
from scipy import optimize
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC


def width_of_a_street(sheet):
    a, b, c = sheet.numbers[:3]
    upper = np.array([(c + 1) / a, 0])
    return optimize.minimize_scalar(lambda t: np.linalg.norm(upper - [t, (c - 1 - a * t) / b])).fun


def a_street_between_two_cases(sheet):
    *x, new = sheet.numbers
    return SVC(kernel="linear", C=1e3, tol=1e-8).fit(np.c_[x], [0, 1, 1]).decision_function([[new]])[0]


def the_soft_margin_objective(sheet):
    (w, C), (x, u) = sheet.numbers[:2], sheet.tables[0]
    return w * w / 2 + C * 4 * hinge_loss(u, w * x)


def the_missing_force(sheet):
    first, second, *x = sheet.numbers[:5]
    third = optimize.brentq(lambda force: np.dot([first, second, force], [-1, -1, 1]), 0, 9)
    return [third, np.dot([-first, -second, third], x)]


def a_label_far_on_the_wrong_side(sheet):
    C, w, b, x = sheet.numbers[:4]
    return [C * 2 * hinge_loss([-1, 1], [w * x - b, 1])]
