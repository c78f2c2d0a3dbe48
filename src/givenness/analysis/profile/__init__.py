"""The distribution of a label across groups of mentions, with clustered intervals and tests."""
