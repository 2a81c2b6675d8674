"""The subcommands of `duchess`. Each imports what it needs when run, so all start quickly."""
