"""Normal forms, and the state that every rule works on."""
