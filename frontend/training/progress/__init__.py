"""The progress page, and what a result offers next."""
