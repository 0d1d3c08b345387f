"""The durable record of everything: SQLite, append-only, checked as it is read.

docs/records.md says what it promises. Start at `recorder` for writing, and `opening` for reading.

What is stored  folder, schema, lines, days, best_wins, snapshot, game_tables, sealing_key, witness
Writing         recorder queues each step; store commits it, by way of writing, disk and file_watch
Reading         opening opens a journal and wal checks its log; reader reads it, or stretches of it
Proving         audit posts the tallies of every stretch, and compares
Recovery        recovery runs salvage (on raw_pages), gaps, roll_forward and owed_after_recovery
Backups         backup makes and unpacks one; restore puts it in place, with settings_files
Older formats   folder_upgrade runs upgrade, whose steps (format1) take and give contents
Shared          replacement puts a new journal in place; posting rebuilds books; errors
"""
