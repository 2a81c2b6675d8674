"""Routes for the leaderboard and rating histories."""
