hlslres_tablegen_pair(Ops.td Ops op)
