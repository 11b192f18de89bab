"""What a student's marks come to: marks by hand, lateness, statuses and totals."""
