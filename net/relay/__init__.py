"""The relay: it runs the rules, keeps the rooms, and tells each seat what it may know.

`server` speaks HTTP and WebSocket, `rooms` keeps time for them all, and `room` decides. A room's
`people` say whose it is, `seating` who may sit where, `attendance` who is there, and `knocks` who
is waiting. `storage` keeps it. Only `server` and `connection` touch a socket.
"""
