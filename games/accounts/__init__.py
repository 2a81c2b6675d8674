"""Guests and accounts: their names, sign-ins and tokens, and deleting them."""
