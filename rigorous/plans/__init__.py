"""Plans for a test: how large it must be to show an error rate, or to find a difference."""
