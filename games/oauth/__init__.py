"""Apps that act for users, by OAuth 2. Authlib speaks the protocol, and the tokens are our own."""
