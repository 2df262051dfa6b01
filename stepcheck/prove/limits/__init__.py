"""Limits, by asymptotic expansion."""
