"""What the page states, and the choice of what a step may take from it."""
