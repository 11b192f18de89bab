"""A second route to each key, from the printed question alone and without lecturekit.

Each module and function is named after one in book/questions. A function returns the number, or words that
only the right option has, or a list of those for a question in parts. Written parts are left out of the
list. A question that never changes, or is all written, needs none.
"""
