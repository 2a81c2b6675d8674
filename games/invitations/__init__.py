"""Sign-up by invitation, which closes a site to everyone who is not signed in."""
