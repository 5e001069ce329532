"""Somebody's table of sizes, limits or plans: its lines, their blocks, the entries in those, and their claims."""
