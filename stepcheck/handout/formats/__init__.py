"""How each format writes text, formulas and prose."""
