"""The protocol, the relay and the client. No Qt."""
