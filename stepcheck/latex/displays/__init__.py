"""From a display's tokens to its statements, their sides, and the words beside them."""
