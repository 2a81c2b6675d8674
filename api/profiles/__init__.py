"""Routes for a player's record, and exports of it."""
