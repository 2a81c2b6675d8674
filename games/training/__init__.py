"""Features for getting better alone. Each folder is a Django app, and none is a kind of race."""
