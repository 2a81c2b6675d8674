"""Routes to sign in, and to manage an account."""
