"""What runs inside a child, beside the student's code."""
