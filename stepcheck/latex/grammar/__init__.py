"""From the tokens of one side to a term."""
