hlslres_tablegen(Ops.td Interfaces.h.inc -gen-op-interface-decls)
hlslres_tablegen(Ops.td Interfaces.cpp.inc -gen-op-interface-defs)
hlslres_tablegen(Ops.td Ops.h.inc -gen-op-decls)
hlslres_tablegen(Ops.td Ops.cpp.inc -gen-op-defs)
