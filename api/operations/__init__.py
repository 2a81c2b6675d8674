"""An operator's routes: health and metrics."""
