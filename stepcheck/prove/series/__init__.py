"""Infinite series and products, and finite sums of binomial type."""
