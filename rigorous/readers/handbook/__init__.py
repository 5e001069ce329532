"""Somebody's table of confidence limits or of test plans, as handbooks print them."""
