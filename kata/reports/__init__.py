"""Reports turn results into words and pages for people, and change nothing."""
