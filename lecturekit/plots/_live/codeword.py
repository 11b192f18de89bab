"""Decoding a codeword."""

from ... import multiclass
from .. import multiclass as multiclass_plots
from .scene import Scene


def scene() -> Scene:
    kinds = {"binary": "binary", "one against the rest": "one_vs_rest", "Hadamard": "hadamard"}
    codes = {name: multiclass.code_matrix(kind, 8) for name, kind in kinds.items()}
    bits = {name: (code > 0).astype(int) for name, code in codes.items()}
    alt = "A table with one codeword for each of eight classes."
    return Scene({"codes": bits, "code": "Hadamard"}, multiclass_plots.code(codes["Hadamard"]), alt)
