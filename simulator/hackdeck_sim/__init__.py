"""Simulated hardware, joined to the real daemon at the wire."""
