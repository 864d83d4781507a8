"""WebSockets: opening them, sending, receiving and pinging."""
