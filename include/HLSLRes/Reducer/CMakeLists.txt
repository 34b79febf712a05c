hlslres_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Shrinking)
