"""What a section shows of its symbols: their sizes, their randomness and their standard meanings."""
