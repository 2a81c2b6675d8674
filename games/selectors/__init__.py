"""Reads, and the views of them that each kind of viewer may see. Views are allow-lists."""
