"""Notices: on-site notifications for users. Each feature declares its own kinds."""
