"""The RPCs, a module for each job.

Tasks that need SciPy or a tokenizer are imported when they are first called, which keeps commands quick.
"""
