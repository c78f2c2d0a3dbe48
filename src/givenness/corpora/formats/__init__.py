"""What the readers and the writers of a file format share."""
