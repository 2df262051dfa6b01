"""The value of a term at a point."""
