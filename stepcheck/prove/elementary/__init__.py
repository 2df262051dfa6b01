"""Arithmetic, the scalar functions and their derivatives."""
