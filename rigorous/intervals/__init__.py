"""Confidence limits from data. They take plain counts, and know no file."""
