"""What the tests share: real servers, API clients, and boards drawn as text."""
