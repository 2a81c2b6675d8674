"""What the tests share: real servers and stores, API clients, and browser windows."""
