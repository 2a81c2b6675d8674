"""Routes for analyses and hints."""
