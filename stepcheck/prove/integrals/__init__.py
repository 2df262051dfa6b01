"""Definite and indefinite integrals."""
