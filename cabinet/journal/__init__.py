"""The durable record of everything: SQLite, append-only, checked as it is read.

docs/records.md says what it promises. Start at `recorder` for writing, and `reader` for reading.

What is stored  folder, schema, lines (records), days, snapshot (the state), tables, key, witness
Writing         recorder queues each step; store commits it, by way of writing, disk and file_watch
Reading         reader opens a journal and wal checks its log; queries reads it; audit proves it
Recovery        recovery runs salvage (on raw_pages), gaps, roll_forward and settlement, in turn
Backups         backup_file makes and unpacks one; backup restores it, with settings_files
Older formats   folder_upgrade runs upgrade, whose steps (format1) take and give contents
Shared          replacement puts a new journal in place; posting rebuilds books; errors
"""
