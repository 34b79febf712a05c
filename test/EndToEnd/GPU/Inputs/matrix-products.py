"""Writes kernels that multiply matrices by gpu.subgroup_mma_*, each with a job of seeded values.

Usage: matrix-products.py FOLDER
"""
import random
import sys
from pathlib import Path

RANGES = {"f16": (-4, 4), "f32": (-4, 4), "si8": (-128, 127), "ui8": (0, 255), "i32": (-1000, 1000)}
ON_HOST = {"si8": "i8", "ui8": "u8"}


def write(name, factor, total, tile=(8, 8, 8), transposed=False, shared=False):
    """Each group has one tile of C = C + A * B, where each side has two tiles, and goes along K in a loop."""
    m, n, k = tile
    stored = factor.lstrip("su")
    rng = random.Random(name)
    a, b, c = ([[rng.randint(*RANGES[kind]) for _ in range(2 * width)] for _ in range(2 * height)]
               for kind, height, width in ((factor, m, k), (factor, k, n), (total, m, n)))
    result = [[c[i][j] + sum(a[i][s] * b[s][j] for s in range(2 * k)) for j in range(2 * n)] for i in range(2 * m)]
    if transposed:
        b = list(zip(*b))

    def data(kind, rows):
        return " ".join([ON_HOST.get(kind, kind), *(str(value) for row in rows for value in row)])

    space = ", #gpu.address_space<workgroup>" if shared else ""
    Path(sys.argv[1], name + ".mlir").write_text(f"""
// JOB: dispatch 2 2 1
// JOB: StructuredBuffer k_arg0 t0 binding=0 : {data(factor, a)}
// JOB: StructuredBuffer k_arg1 t1 binding=1 : {data(factor, b)}
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : {data(total, c)}
// JOB: expect k_arg2 : {data(total, result)}
!A = memref<{2 * m}x{2 * k}x{stored}>
!Near = memref<{2 * m}x{2 * k}x{stored}{space}>
!B = memref<{len(b)}x{len(b[0])}x{stored}>
!C = memref<{2 * m}x{2 * n}x{total}>
!Left = !gpu.mma_matrix<{m}x{k}x{factor}, "AOp">
!Right = !gpu.mma_matrix<{k}x{n}x{factor}, "BOp">
!Sum = !gpu.mma_matrix<{m}x{n}x{total}, "COp">
gpu.module @kernels {{
  gpu.func @k(%a: !A, %b: !B, %c: !C) {"workgroup(%near: !Near)" if shared else ""} kernel
      attributes {{known_block_size = array<i32: 8, 1, 1>}} {{
    {"memref.copy %a, %near : !A to !Near" if shared else ""}
    {"gpu.barrier" if shared else ""}
    %x = gpu.block_id x
    %y = gpu.block_id y
    %row = affine.apply affine_map<(y) -> (y * {m})>(%y)
    %column = affine.apply affine_map<(x) -> (x * {n})>(%x)
    %first = gpu.subgroup_mma_load_matrix %c[%row, %column] {{leadDimension = {2 * n} : index}} : !C -> !Sum
    %last = affine.for %s = 0 to {2 * k} step {k} iter_args(%sum = %first) -> !Sum {{
      %left = gpu.subgroup_mma_load_matrix {"%near" if shared else "%a"}[%row, %s]
          {{leadDimension = {2 * k} : index}} : !Near -> !Left
      %right = gpu.subgroup_mma_load_matrix %b[{"%column, %s" if transposed else "%s, %column"}]
          {{leadDimension = {len(b[0])} : index{", transpose" if transposed else ""}}} : !B -> !Right
      %next = gpu.subgroup_mma_compute %left, %right, %sum : !Left, !Right -> !Sum
      affine.yield %next : !Sum
    }}
    gpu.subgroup_mma_store_matrix %last, %c[%row, %column] {{leadDimension = {2 * n} : index}} : !Sum, !C
    gpu.return
  }}
}}
""")


write("f16", "f16", "f16")
write("f32-sum", "f16", "f32", transposed=True)
write("shared", "f16", "f32", shared=True)
write("signed", "si8", "i32", transposed=True)
write("unsigned", "ui8", "i32")
write("oblong", "f32", "f32", tile=(3, 6, 10), transposed=True)
