"""Numbers, balls and matrices, and the known functions of them."""
