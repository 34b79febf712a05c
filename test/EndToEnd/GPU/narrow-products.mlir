// RUN: cat %s | %{convert-and-run}
// JOB: RWStructuredBuffer k_arg0 u0 binding=0 : u8 200 100 0*6
// JOB: expect k_arg0 : u8 200 100  32 78  234  44 1  0

gpu.module @kernels {
  gpu.func @k(%bytes: memref<8xi8>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %a = affine.load %bytes[0] : memref<8xi8>
    %b = affine.load %bytes[1] : memref<8xi8>
    %low, %high = arith.mului_extended %a, %b : i8
    %same, %signed = arith.mulsi_extended %a, %b : i8
    %sum, %overflows = arith.addui_extended %a, %b : i8, i1
    %carry = arith.extui %overflows : i1 to i8
    %results = vector.from_elements %low, %high, %signed, %sum, %carry : vector<5xi8>
    affine.vector_store %results, %bytes[2] : memref<8xi8>, vector<5xi8>
    gpu.return
  }
}
