"""From what a student typed to a formula's tree.

notation (with vocabulary and limits) → statement (with law_names) → tokens (with series) → parser (with calls).
"""
