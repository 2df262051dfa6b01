"""The refuter: evaluation at small points, with no algebra shared with the prover."""
