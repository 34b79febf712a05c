// RUN: hlslres-translate --dxil-to-llvmir %s | FileCheck %s

// CHECK: @words = internal unnamed_addr constant [4 x i32] [i32 0, i32 -1, i32 2147483647, i32 -2147483648], align 4
// CHECK: @longs = internal unnamed_addr constant [2 x i64] [i64 -9223372036854775808, i64 9223372036854775807], align 8
// CHECK: @floats = internal unnamed_addr constant [5 x float] [float -0.000000e+00, float 0x3FB99999A0000000, float 0x7FF0000000000000, float 0x7FF0000020000000, float 0x36A0000000000000]
// CHECK: @halves = internal unnamed_addr constant [3 x half] [half 0xH3C00, half 0xH3C00, half 0xH3C00], align 2
// CHECK: @"a double" = internal unnamed_addr global double 1.000000e+100, align 8
// CHECK: @huge = internal unnamed_addr global [1000000000 x i32] zeroinitializer
// CHECK: @cleared = internal unnamed_addr global [2 x float] zeroinitializer
llvm.mlir.global internal constant @words(dense<[0, -1, 2147483647, -2147483648]> : tensor<4xi32>) : !llvm.array<4 x i32>
llvm.mlir.global internal constant @longs(dense<[0x8000000000000000, 0x7FFFFFFFFFFFFFFF]> : tensor<2xi64>) : !llvm.array<2 x i64>
llvm.mlir.global internal constant @floats(dense<[-0.0, 0.1, 0x7F800000, 0x7F800001, 0x00000001]> : tensor<5xf32>) : !llvm.array<5 x f32>
llvm.mlir.global internal constant @halves(dense<1.0> : tensor<3xf16>) : !llvm.array<3 x f16>
llvm.mlir.global external @"a double"(1.0e100 : f64) : f64
llvm.mlir.global internal @huge(dense<0> : tensor<1000000000xi32>) : !llvm.array<1000000000 x i32>
llvm.mlir.global internal @cleared() : !llvm.array<2 x f32> {
  %zero = llvm.mlir.zero : !llvm.array<2 x f32>
  llvm.return %zero : !llvm.array<2 x f32>
}

dxil.entry_point compute @main threads [1, 1, 1] flags Doubles|Int64Ops|LowPrecisionPresent

llvm.func @main() {
  %words = llvm.mlir.addressof @words : !llvm.ptr
  %longs = llvm.mlir.addressof @longs : !llvm.ptr
  %floats = llvm.mlir.addressof @floats : !llvm.ptr
  %halves = llvm.mlir.addressof @halves : !llvm.ptr
  %double = llvm.mlir.addressof @"a double" : !llvm.ptr
  %huge = llvm.mlir.addressof @huge : !llvm.ptr
  %cleared = llvm.mlir.addressof @cleared : !llvm.ptr
  %0 = llvm.load %words : !llvm.ptr -> i32
  %1 = llvm.load %longs : !llvm.ptr -> i64
  %2 = llvm.load %floats : !llvm.ptr -> f32
  %3 = llvm.load %halves : !llvm.ptr -> f16
  %4 = llvm.load %double : !llvm.ptr -> f64
  %5 = llvm.load %huge : !llvm.ptr -> i32
  %6 = llvm.load %cleared : !llvm.ptr -> f32
  llvm.return
}
