"""Practice: a solo race whose game opens with the first moves of a finished one."""
