"""Offline updates. docs/updates.md says what they promise.

`signed` is the bundle's file, and `status` is what the updater tells the cabinet. The cabinet's
own user reads those two. The rest runs as root: `steps` is the update, done on a `computer`.
"""
