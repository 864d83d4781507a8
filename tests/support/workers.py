"""A worker that runs its jobs on the spot. Tests of real processes have the real one."""

from spit.jobs.worker import carry_out


class OnTheSpot:
    def __init__(self, niceness):
        self.niceness = niceness

    async def run(self, order):
        return carry_out(order)._replace(cpu_ms=0)

    async def close(self):
        pass
