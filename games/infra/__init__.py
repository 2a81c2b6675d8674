"""Infrastructure for every feature: the database, the bus, limits, helper processes and paging."""
