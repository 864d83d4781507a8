"""The server as a process: its port, log, metrics and periodic chores."""
