"""Routes to read and verify replays."""
