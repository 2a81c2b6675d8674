"""Every write, one module per activity. Each checks, acts, and announces after the commit."""
