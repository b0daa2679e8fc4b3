"""The calls of the SDK: each turns its arguments into requests, and the replies into a result."""
