"""Player profiles and data exports, which draw on all features."""
