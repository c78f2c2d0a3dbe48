"""Runs a model on ONNX Runtime."""
