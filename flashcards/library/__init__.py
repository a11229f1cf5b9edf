"""Which decks there are, and how a card keeps its history when its deck changes."""
