"""Markdown decks, in the styles that people and flashcard tools write. docs/quiz.md shows each of them."""
