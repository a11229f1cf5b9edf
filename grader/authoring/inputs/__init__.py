"""The inputs of checks: ranges that an author states once, and the cases that are chosen from them."""
