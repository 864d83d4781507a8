"""A worker that runs its jobs on the spot. Tests of real processes have the real one."""

from spit.jobs.worker import run_job


class OnTheSpot:
    def __init__(self, niceness):
        self.niceness = niceness

    async def run(self, call):
        return run_job(call)._replace(cpu_ms=0)

    async def close(self):
        pass
