"""OAuth 2 for third-party apps. Authlib handles the protocol, and issues ordinary API tokens."""
