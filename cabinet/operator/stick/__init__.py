"""The work behind the USB stick's pages. All of it runs on the worker.

drive      mounting, copying off, and faults     search      finding files on it
exporting  reports, backups and settings         restoring   a backup, from choice to outcome
loading    another file's settings               installing  themes, reel files and words
"""
