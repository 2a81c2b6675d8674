"""The route that offers a rematch, or takes one up."""
