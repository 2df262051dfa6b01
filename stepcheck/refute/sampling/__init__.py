"""Points that obey the facts."""
