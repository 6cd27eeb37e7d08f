"""The relay: it runs the rules, keeps the rooms, and tells each seat what it may know.

`server` speaks HTTP and WebSocket, `rooms` keeps time for them all, `room` decides, and `store`
remembers. Only `server` and `connection` touch a socket.
"""
