"""Run one submission against a key."""
