"""Gaffke's statistic, and his limits on a bounded mean."""
