"""A series: races in a row among the same players, with standings."""
