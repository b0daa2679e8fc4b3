"""Where models are kept: their files, the folder or bucket, and the cache in front of it."""
