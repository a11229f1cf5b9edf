"""A course on disk: its settings, its outlines, its keys and their cache."""
