"""The model folder, ONNX networks, and the bundled models."""
