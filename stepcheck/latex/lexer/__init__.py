"""From a formula's text to regular tokens. Nothing here knows what a letter means."""
