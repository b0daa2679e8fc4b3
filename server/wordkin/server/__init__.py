"""The service: messages in, engine calls, messages out."""
