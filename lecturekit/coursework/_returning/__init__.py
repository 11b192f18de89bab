"""Marks and feedback on their way to students."""
