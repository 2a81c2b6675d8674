"""Series, in which the same players race several rounds for points."""
