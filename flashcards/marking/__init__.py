"""Marks a typed formula by its meaning. The text is parsed and evaluated at test points; it is never run.

syntax/ reads the text into a tree → evaluate gives its values → key compares them → diagnosis says how they differ.
"""
