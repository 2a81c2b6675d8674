"""What all races have in common, from the lobby to the finish."""
