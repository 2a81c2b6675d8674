"""House bots: the computer opponents that the site itself runs."""
