import numpy as np
from scipy import optimize, stats
from sklearn.naive_bayes import BernoulliNB


def count_the_parameters(sheet):
    K, n = map(int, sheet.numbers)
    free = np.eye(n) if "naive" in sheet.text else np.tri(n)
    return K - 1 + K * n + free.sum() * (1 if "LDA" in sheet.text else K)


def lda_by_hand(sheet):
    size, mean, variance = sheet.tables[0].T
    pooled = np.average(variance, weights=size)
    return [
        pooled,
        optimize.brentq(
            lambda x: np.diff(np.log(size) + stats.norm(mean, pooled**0.5).logpdf(x))[0], -30, 30
        ),
    ]


def unequal_spreads(sheet):
    densities = stats.norm.pdf(
        sheet.after("x = "), [0, sheet.after("it has mean")], [1, sheet.after("it has mean", 2)[1]]
    )
    return densities[1] / densities.sum()


def smoothed_words(sheet):
    mail = [
        (k, i < prize, i < meeting)
        for k, (size, prize, meeting) in enumerate(sheet.tables[0])
        for i in range(int(size))
    ]
    return BernoulliNB(alpha=1).fit(np.array(mail)[:, 1:], np.array(mail)[:, 0]).predict_proba([[1, 1]])[0, 1]


def classes_that_differ_in_spread(sheet):
    prior, _, wide = sheet.numbers[:3]
    return [
        optimize.brentq(lambda x: prior * stats.norm.pdf(x, 0, wide) - (1 - prior) * stats.norm.pdf(x), 0, 10)
    ]
