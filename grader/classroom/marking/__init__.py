"""Scores and comments that a person gives."""
