"""Reading lessons in a terminal."""
