"""The Textual app that checks each save."""
