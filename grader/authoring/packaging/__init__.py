"""What an instructor hands out: the student edition and the Gradescope autograder."""
