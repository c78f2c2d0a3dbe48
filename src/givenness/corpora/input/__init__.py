"""Find input files, detect their formats, and parse them into documents."""
