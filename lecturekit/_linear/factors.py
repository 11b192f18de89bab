"""Factorisations of a design matrix, and what in them is only rounding."""

import numpy as np
from scipy.linalg import lapack, qr

from .._validation import Floats

# Closer to 1 than this, a leverage leaves too few digits in 1 - leverage to divide by.
NEARLY_ONE = 1 - 1e-6


def thin_qr(design: Floats) -> tuple[Floats, Floats]:
    """Q with orthonormal columns, and a square, upper triangular R, whose product is the design."""
    Q, R = qr(design, mode="economic", check_finite=False)
    return Q, R


def null_direction(R: Floats, N: int) -> Floats | None:
    """Weights that make the columns cancel to within rounding, if there are any. R is from their QR."""
    inverse, failed = lapack.dtrtri(R)
    if not failed and np.abs(inverse).max() < 1e6 / np.abs(R).max() / len(R):
        return None  # far from singular, which is the usual case and needs no SVD
    singular = np.linalg.svd(R, compute_uv=False)
    if singular[-1] > singular[0] * np.finfo(float).eps * max(len(R), np.sqrt(N), 8):
        return None
    return np.asarray(np.linalg.svd(R)[2][-1])


def principal_directions(X: Floats, intercept: bool) -> tuple[Floats, Floats, Floats]:
    """The SVD of the centred inputs, without the directions that are only rounding."""
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0) if intercept else X, full_matrices=False)
    # Rounding comes from the SVD, and from centring inputs that are large beside their spread.
    rounding = np.maximum(np.abs(Vt) @ np.linalg.norm(X, axis=0), d[0]) * np.finfo(float).eps
    real = d > rounding * max(X.shape[1], np.sqrt(len(X)), 8)
    real[len(X) - intercept :] = False
    return U[:, real], d[real], Vt[real].T
