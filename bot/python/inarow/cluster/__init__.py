"""`inarow-cluster`: plays a match or a tuning run on the workers of a Dask scheduler.

It holds no rule of an event. `inarow` says which parts are left, plays each of them on a worker,
and merges them; Dask hands them out, and repeats those of a worker that is lost.
"""
