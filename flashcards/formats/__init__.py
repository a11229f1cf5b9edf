"""Decks in files: ours, numbered questions, tables and Anki packages."""
