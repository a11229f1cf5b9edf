"""Decks in files: ours, Markdown, numbered questions, tables and Anki packages."""
