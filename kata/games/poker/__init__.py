"""What the poker exams share."""
