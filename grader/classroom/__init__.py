"""Grade a class: exports in, gradebooks out."""
