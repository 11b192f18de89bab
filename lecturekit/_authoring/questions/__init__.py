"""The question bank, and what is made from it: practice on the site, quizzes for an LMS, and exam papers."""

# Unless told otherwise: the length of a paper, its versions, and the draws of each question of a quiz.
MINUTES, VERSIONS, VARIANTS = 60, 2, 5
