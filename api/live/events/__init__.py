"""The event socket, which carries a user's own updates and the topics that anyone can watch."""
