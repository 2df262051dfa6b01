"""Prove or refute each line of a derivation."""
