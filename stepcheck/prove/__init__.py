"""The prover: symbolic arguments only."""
