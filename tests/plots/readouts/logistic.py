import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss


def expected(x, y, b, before, by):
    """Each step is taken again from where it began, with derivatives by finite differences."""
    nudges = 1e-4 * np.eye(2)

    def loss(at):
        return log_loss(y, expit(at[0] + at[1] * np.array(x)), normalize=False)

    def derivative(f, at):
        return np.array([f(at + nudge) - f(at - nudge) for nudge in nudges]) / 2e-4

    if by == "gradient":
        b = before - 0.05 * derivative(loss, before)
    if by == "newton":
        hessian = derivative(lambda at: derivative(loss, at), before)
        step = np.linalg.solve(hessian, derivative(loss, before))
        b = next(at for k in range(30) if loss(at := before - step / 2**k) <= loss(before))
    return {
        "intercept": b[0],
        "slope": b[1],
        "loss": loss(b),
        "gradient in the slope": derivative(loss, b)[1],
    }
