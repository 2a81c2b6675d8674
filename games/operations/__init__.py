"""An operator's jobs: backups, clean-up and the health check."""
