"""The student's workspace and its Textual app."""
