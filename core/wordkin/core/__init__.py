"""The engine: arrays in, arrays out. It knows nothing of gRPC and prints nothing."""

__version__ = "0.1.0"
