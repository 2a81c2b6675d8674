"""Bounded loads on loopback. docs/performance.md gives the method and the figures."""
