"""Exact tests and the sequential rule."""
