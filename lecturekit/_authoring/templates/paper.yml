# An exam paper. Change anything here, and then typeset it:
#   lecturekit quiz {{ name }} --format pdf --seed "your secret"
# The seed and this file's name decide the numbers.
title: {{ title }}
date:  # printed as you write it
minutes: {{ paper.minutes }}
versions: {{ paper.versions }}  # the same questions with other numbers
room: {{ paper.room }}  # millimetres of blank space for each mark. Write 0 if you hand out answer books
instructions: |
  {{ paper.instructions|wordwrap(100)|indent(2) }}

# In the order asked, with marks for each part. `lecturekit quiz --list` prints more to paste here.
# A stamp lets the command tell you if its question has changed.
questions:
{{ questions }}
