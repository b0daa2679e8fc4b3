"""The wire contract: the proto file, the stubs generated from it, and fast access to its columns."""
