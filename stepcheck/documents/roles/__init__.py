"""The part that each row plays in the argument, and what it teaches the rows after it."""
