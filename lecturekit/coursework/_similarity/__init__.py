"""Submissions that are alike, for a person to weigh."""
