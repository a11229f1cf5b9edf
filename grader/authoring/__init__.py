"""Write a course, and compile it to stubs and keys."""
