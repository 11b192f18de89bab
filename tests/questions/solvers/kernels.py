import itertools

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.kernel_ridge import KernelRidge


def a_polynomial_kernel(sheet):
    x1, x2, z1, z2, _, degree = sheet.numbers
    x, z = (
        [np.prod(p) for p in itertools.product([1, *v], repeat=int(degree))] for v in ([x1, x2], [z1, z2])
    )
    return np.dot(x, z)


def a_sum_of_bumps(sheet):
    width, first, second, *distances = sheet.numbers
    return RBF(width)([[0]], np.c_[distances])[0] @ [first, second]


def kernel_ridge_on_two_cases(sheet):
    *y, k, penalty = sheet.numbers[:4]
    G = np.array([[1, k], [k, 1]])
    fit = KernelRidge(alpha=penalty, kernel="precomputed").fit(G, y)
    return [fit.dual_coef_[0], fit.predict(G)[0]]


def the_cost_of_more_cases(sheet):
    seconds, few, many = sheet.numbers
    # Elimination updates a square block for each row, and the blocks shrink.
    before, after = (
        np.sum(np.arange(1000.0 * count) ** 2) + (1000 * count) ** 2 / 2 for count in (few, many)
    )
    return seconds * after / before / 60


def a_band_from_one_case(sheet):
    _, noise, y, k = sheet.numbers
    fit = GaussianProcessRegressor(RBF(1), alpha=noise, optimizer=None).fit([[0]], [y])
    return fit.predict([[np.sqrt(-2 * np.log(k))]], return_std=True)[1][0]


def a_kernel_for_a_chessboard(sheet):
    x, z = sheet.after("between the cases", 4).reshape(2, 2)
    return [np.kron([1, x[0]], [1, x[1]]) @ np.kron([1, z[0]], [1, z[1]])]
