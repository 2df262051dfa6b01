"""The prover, without its cross-check, against the evaluator on random claims."""
