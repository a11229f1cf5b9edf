"""Marks a typed formula by its meaning. The text is parsed and evaluated at test points; it is never run.

notation → statement (with laws) → tokens → parser → evaluate → marker.
"""
