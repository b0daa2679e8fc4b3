"""What readers and writers share: the table, the names of its columns and the syntax of its cells."""
