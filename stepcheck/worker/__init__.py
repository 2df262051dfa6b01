"""What runs inside a worker process. Its parent, `run`, starts it by name."""
