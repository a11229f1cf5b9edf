"""Sentences for the Python errors that beginners, and people who know R, tend to make."""
