"""An executor runs the parts of a long job: on threads, in other processes, or on Dask."""
