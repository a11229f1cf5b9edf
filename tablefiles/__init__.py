"""Reads tables as people and spreadsheets save them, for both the grader and the flashcards."""
