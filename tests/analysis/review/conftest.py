from annotator_fixtures import cli, toy_model  # noqa: F401
