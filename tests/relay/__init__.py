"""A whole kind of race in one folder. Nothing outside this folder knows of it."""
