"""Speakers, turns and times: tiers, captions, tables of turns and transcription marks."""
