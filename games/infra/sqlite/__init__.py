"""A Django database backend: the stock one for SQLite, with a fair queue for its one writer."""
