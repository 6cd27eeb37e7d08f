"""The relay: it runs the rules, keeps the rooms, and tells each seat what it may know.

`server` speaks HTTP and WebSocket, `rooms` keeps time for them all, and `room` decides. A room's
`attendance` knows who is there, its `door` who is waiting, and its `journal` what is in the
`store`. Only `server` and `connection` touch a socket.
"""
