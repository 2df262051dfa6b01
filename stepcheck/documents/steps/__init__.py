"""A page's formulas as steps, each with its role."""
