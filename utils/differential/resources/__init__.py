"""Random programs about resources: layouts, handles, counters and bindings."""
