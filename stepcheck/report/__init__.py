"""Results as a user sees them: on a terminal, as JSON, as annotations, and against a baseline."""
