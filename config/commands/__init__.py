"""The subcommands of `duchess`. Each defers its heavy imports, so that all start quickly."""
