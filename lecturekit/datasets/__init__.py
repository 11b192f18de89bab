"""The book's data, shipped with the package. Nothing is downloaded, and each call returns a fresh copy."""

from ._loaders import (
    auto_mpg,
    breast_cancer,
    diabetes,
    landsat,
    letters,
    leukemia,
    mixture,
    nist,
    nist_certified,
    seattle_weather,
    spam,
)
from ._tables import ames, concrete, digits, flights, penguins

__all__ = [
    "ames",
    "auto_mpg",
    "breast_cancer",
    "concrete",
    "diabetes",
    "digits",
    "flights",
    "landsat",
    "letters",
    "leukemia",
    "mixture",
    "nist",
    "nist_certified",
    "penguins",
    "seattle_weather",
    "spam",
]
