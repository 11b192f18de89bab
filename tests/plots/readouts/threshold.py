import lecturekit as lk


def expected(threshold, cost, prior):
    clinic = lk.decision.GaussianMixtureProblem([-1, 1], [0, 1], 1.0, priors=[1 - prior, prior])
    loss = [[0, 1], [cost, 0]]
    return {
        "threshold": threshold,
        "your risk": clinic.risk(lambda X: X[:, 0] > threshold, loss),
        "Bayes risk": clinic.bayes_risk(loss),
    }
