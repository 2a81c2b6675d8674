"""The route that seats a house bot."""
