"""Facts, equations, connectives and induction."""
