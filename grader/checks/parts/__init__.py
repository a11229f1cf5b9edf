"""What several kinds of check are made of."""
