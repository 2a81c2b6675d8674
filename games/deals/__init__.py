"""Deals, open and sealed, and the pool of winnable ones."""
