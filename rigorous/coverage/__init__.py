"""The worst coverage of a rule that turns a count of errors into limits."""
