"""The client's logic, written once as coroutines. `blocking` runs the same for `Client`."""
