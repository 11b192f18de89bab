# The term's dates. Change anything here, and then run `lecturekit build`.
# A lecture is named by its file, and some of its exercises as in `trees 1 3-5`.
timezone: {{ timezone }}
minutes: 75  # the length of a meeting

# A meeting may also have a `note`, and a `where`.
meetings:
{% for when, name in meetings %}
  - {when: {{ when }}, {{ "lectures: [%s]" % name if name else "note: Midterm" }}}
{% endfor %}

# `lecturekit sheet NAME` prints one. Its solutions appear on the day after it is due.
sheets:
{% for name, due, names in sheets %}
  - {name: {{ name }}, due: {{ due }}, exercises: [{{ names|join(", ") }}]}
{% endfor %}

# An assignment is named by its chapter's folder. For anything else, give a `note`.
deadlines:
{% for due, assignment in deadlines %}
  - {due: {{ due }}, assignment: {{ assignment }}}
{% endfor %}

# Give a date, `hidden` or `shown`. A line for a lecture, or for some of its exercises, overrules a sheet.
# The original book shows the solutions to its own exercises, whatever you withhold here.
solutions:
  default: {{ end }}  # for an exercise that is on no sheet, and for the labs
  # {{ meetings[0][1] }} 1: shown
