"""The checks of `duchess doctor`. Like all commands, they speak English."""
