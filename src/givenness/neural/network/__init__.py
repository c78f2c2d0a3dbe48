"""The network on PyTorch, which training fits and exports."""
