"""The plausible readings of each row, with their facts, guesses and doubts."""
