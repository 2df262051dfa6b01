"""Verdicts: on one claim, on a step over its readings, and on a sheet's steps in order."""
