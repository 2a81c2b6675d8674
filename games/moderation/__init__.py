"""What staff can do to an account."""
