"""The models that the package ships."""

from pathlib import Path

DEFAULT_MODEL = "fast"
SHIPPED_MODELS = (DEFAULT_MODEL, "accurate")


def resolve_model_path(model: str | Path | None) -> Path:
    """`model` is a path, a name in SHIPPED_MODELS, or None for DEFAULT_MODEL."""
    name = model or DEFAULT_MODEL
    if name in SHIPPED_MODELS:
        return Path(__file__).with_name("models") / f"{name}.safetensors"
    return Path(name).expanduser()
