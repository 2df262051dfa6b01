"""Whether a form is positive, negative or zero."""
