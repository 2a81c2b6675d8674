"""What every feature stands on: the database, the bus, limits, helper processes and paging."""
