"""Clubs: a roster, its organisers and its invitation."""
