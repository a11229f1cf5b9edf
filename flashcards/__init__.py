"""The flashcard quiz: deck, scheduling, marking and screens."""
