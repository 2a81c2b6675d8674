"""Pages of the features for getting better alone."""
