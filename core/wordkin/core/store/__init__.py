"""Where models and vocabularies are kept: their files, the folder or bucket, and the caches."""
