"""The grading engine. It knows kinds of check, and no particular course."""
