"""Rate limits. Workers share counts through Redis, and count separately without it."""
