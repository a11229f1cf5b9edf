"""Prove that a course grades as its author meant."""
