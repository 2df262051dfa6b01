"""Finite sums and products, for every n."""
