"""Quick match: a race between two players whom the queue has paired."""
