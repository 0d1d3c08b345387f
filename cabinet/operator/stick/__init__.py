"""The work behind the USB stick's pages. All of it runs on the worker.

drive       mounting, copying off, and faults    search      finding files on it
exporting   writing under TRACS/<serial>         toml_files  settings, or a reel file?
restoring   a backup, from choice to outcome     loading     another file's settings
installing  copy aside, check, put in place      wiring      the settings that are one cabinet's
packages    themes, reel files and words
"""
