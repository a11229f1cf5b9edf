"""The line to look at: a search for one small edit of the student's own code that makes it pass."""
