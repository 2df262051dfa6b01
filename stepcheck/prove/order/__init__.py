"""Inequalities between scalars, and maxima and minima."""
