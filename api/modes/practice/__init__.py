"""Practice races, which are made through the route for any race."""
