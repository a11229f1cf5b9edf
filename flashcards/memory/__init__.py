"""What a student remembers: the schedule, its store and the statistics drawn from it."""
