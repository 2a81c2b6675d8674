"""Kept for one path that stored sessions name: see `signin`."""
