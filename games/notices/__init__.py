"""Telling people what has happened to them. Each feature declares its own kinds of notice."""
