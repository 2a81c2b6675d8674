"""Challenges, in which one user invites another to a race."""
