hlslres_tablegen_pair(Ops.td Interfaces op-interface)
hlslres_tablegen_pair(Ops.td Ops op)
