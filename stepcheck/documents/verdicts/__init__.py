"""The verdict on a step of a page, and the grounds for an alarm."""
