"""The parts that pages are made of: typeset text, excerpts of code, and charts."""
