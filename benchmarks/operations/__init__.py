"""Trials of the server under faults and load. Everything runs on the loopback interface."""
