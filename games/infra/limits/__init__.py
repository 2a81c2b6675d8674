"""Rate limits. Workers share them through Redis, and each keeps its own while that is away."""
