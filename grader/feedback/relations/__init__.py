"""How a wrong answer is related to the right one. All of it is worked out from the key, with no reference."""
