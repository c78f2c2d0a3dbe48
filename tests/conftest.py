from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Start the longest file first, so that the other worker runs the rest meanwhile."""
    items.sort(key=lambda item: item.path.name != "test_snakefile.py")
