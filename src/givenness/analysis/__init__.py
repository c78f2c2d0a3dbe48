"""Studies of labelled mentions: selection, profiles, samples and agreement."""
