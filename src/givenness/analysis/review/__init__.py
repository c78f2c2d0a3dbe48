"""Checking labels: samples for review, and the agreement of two annotations."""
