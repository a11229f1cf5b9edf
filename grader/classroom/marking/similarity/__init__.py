"""Work that is more alike than chance explains. It is a list for a person to look at, and never changes a score."""
