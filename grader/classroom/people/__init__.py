"""Who is in the class, and which hand-in is whose."""
