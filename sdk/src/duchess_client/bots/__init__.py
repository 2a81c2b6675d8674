"""What `Bot` and `duchess-bot` are made of."""
