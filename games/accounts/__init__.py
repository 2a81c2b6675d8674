"""Guests and accounts: names, signing in, tokens and deletion."""
