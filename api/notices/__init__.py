"""Routes for a user's notices."""
