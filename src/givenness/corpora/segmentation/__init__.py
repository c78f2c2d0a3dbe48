"""Segmentation of text into sentences and words."""
