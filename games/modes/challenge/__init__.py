"""One user's offer of a race to another, and the race that comes of it."""
