"""Moderation: reports, automatic flags, held results, name removal and bans."""
