"""One student's work, from bytes, archives and notebooks to a program."""
