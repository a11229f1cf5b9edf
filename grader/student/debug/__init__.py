"""Make a failing call again, where the student can watch it."""
