"""The page as formulas and the words around them."""
