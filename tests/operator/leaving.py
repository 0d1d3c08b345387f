def confirm_and_leave(cabinet, wait_ms=100):
    """Touch Exit before the disk has had time for anything."""
    for action in ("confirm", "resume"):
        cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, action)
    cabinet.sim.run_for(wait_ms)
