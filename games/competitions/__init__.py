"""Clubs, seasons and tournaments. Each folder is a Django app that is built on races and series."""
