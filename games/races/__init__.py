"""The core that every kind of race shares, from the lobby to the finish."""
