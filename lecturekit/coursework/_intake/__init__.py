"""From a download to a stored, graded submission for each student."""
