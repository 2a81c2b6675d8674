"""One sealed deal, played when each entrant likes."""
