"""Two small servers that speak just enough of the protocol to be measured against."""
