"""The kinds of check, as data in a key that can judge a function."""
