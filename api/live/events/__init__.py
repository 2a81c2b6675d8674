"""The event socket: a user's own news, and the topics that anyone can watch."""
