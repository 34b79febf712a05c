// RUN: hlslres-translate --dxil-to-assembly %s | FileCheck %s --implicit-check-not=bitcast
// LLVM's reader folds casts of pointers away, so look at the records as well.
// RUN: hlslres-translate --dxil-to-bitcode %s | llvm-bcanalyzer -dump \
// RUN:   | FileCheck %s --check-prefix=RECORD --implicit-check-not=_CAST

// CHECK: @row = external addrspace(3) global [32 x float], align 4
// CHECK: @one = external addrspace(3) global float, align 4
// CHECK-NOT: @unused
llvm.mlir.global internal @row() {addr_space = 3 : i32} : !llvm.array<32 x f32>
llvm.mlir.global internal @one() {addr_space = 3 : i32} : f32
llvm.mlir.global internal @unused() {addr_space = 3 : i32} : f32

dxil.entry_point compute @main threads [8, 1, 1]

// RECORD-COUNT-3: <CE_INBOUNDS_GEP
// RECORD-NOT: <CE_INBOUNDS_GEP
// RECORD-COUNT-4: <INST_GEP
// RECORD-NOT: <INST_GEP
llvm.func @main() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %row = llvm.mlir.addressof @row : !llvm.ptr<3>
  %unused = llvm.mlir.addressof @unused : !llvm.ptr<3>
  // CHECK: %[[I:.*]] = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %i = dxil.group_index : () -> i32

  // An array's address is not its first element's.
  // CHECK-NEXT: %[[X:.*]] = load float, float addrspace(3)* getelementptr inbounds ([32 x float], [32 x float] addrspace(3)* @row, i32 0, i32 0), align 4
  %x = llvm.load %row : !llvm.ptr<3> -> f32

  // A scalar needs nothing.
  // CHECK-NEXT: store float %[[X]], float addrspace(3)* @one, align 4
  %scalar = llvm.mlir.addressof @one : !llvm.ptr<3>
  llvm.store %x, %scalar : f32, !llvm.ptr<3>

  // A constant chain over other array types becomes one index: 16 + 3 + 2 - 1.
  // CHECK-NEXT: store float %[[X]], {{.*}} @row, i32 0, i32 20), align 4
  %a = llvm.getelementptr %row[0, 2] : (!llvm.ptr<3>) -> !llvm.ptr<3>, !llvm.array<4 x array<8 x f32>>
  %b = llvm.getelementptr %a[0, 3] : (!llvm.ptr<3>) -> !llvm.ptr<3>, !llvm.array<8 x f32>
  %c = llvm.getelementptr %b[2] : (!llvm.ptr<3>) -> !llvm.ptr<3>, f32
  %d = llvm.getelementptr %c[-1] : (!llvm.ptr<3>) -> !llvm.ptr<3>, i32
  llvm.store %x, %d : f32, !llvm.ptr<3>

  // So does an offset in bytes.
  // CHECK-NEXT: store float %[[X]], {{.*}} @row, i32 0, i32 3), align 4
  %bytes = llvm.getelementptr %row[12] : (!llvm.ptr<3>) -> !llvm.ptr<3>, i8
  llvm.store %x, %bytes : f32, !llvm.ptr<3>

  // Two accesses share a pointer with a variable index.
  // CHECK-NEXT: %[[P:.*]] = getelementptr inbounds [32 x float], [32 x float] addrspace(3)* @row, i32 0, i32 %[[I]]
  // CHECK-NEXT: load float, float addrspace(3)* %[[P]], align 4
  // CHECK-NEXT: store volatile float %[[X]], float addrspace(3)* %[[P]], align 4
  %p = llvm.getelementptr %row[0, %i] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, !llvm.array<32 x f32>
  %y = llvm.load %p : !llvm.ptr<3> -> f32
  llvm.store volatile %x, %p : f32, !llvm.ptr<3>

  // Variable steps add up, and still start from the variable.
  // CHECK-NEXT: %[[ROWS:.*]] = mul i32 %[[I]], 2
  // CHECK-NEXT: %[[SUM:.*]] = add i32 %[[I]], %[[ROWS]]
  // CHECK-NEXT: %[[INDEX:.*]] = add i32 %[[SUM]], 1
  // CHECK-NEXT: %[[Q:.*]] = getelementptr {{.*}} @row, i32 0, i32 %[[INDEX]]
  // CHECK-NEXT: store float %[[X]], float addrspace(3)* %[[Q]]
  %q = llvm.getelementptr %p[%i, %one] : (!llvm.ptr<3>, i32, i32) -> !llvm.ptr<3>, !llvm.array<2 x f32>
  llvm.store %x, %q : f32, !llvm.ptr<3>

  // CHECK-NEXT: %[[LOCAL:.*]] = alloca [5 x float], align 4
  // CHECK-NEXT: %[[FIRST:.*]] = getelementptr inbounds [5 x float], [5 x float]* %[[LOCAL]], i32 0, i32 0
  // CHECK-NEXT: store float %[[X]], float* %[[FIRST]], align 4
  // CHECK-NEXT: %[[ANY:.*]] = getelementptr inbounds [5 x float], [5 x float]* %[[LOCAL]], i32 0, i32 %[[I]]
  // CHECK-NEXT: load float, float* %[[ANY]], align 4
  %local = llvm.alloca %one x !llvm.array<5 x f32> : (i32) -> !llvm.ptr
  llvm.store %x, %local : f32, !llvm.ptr
  %same = llvm.bitcast %local : !llvm.ptr to !llvm.ptr
  %any = llvm.getelementptr %same[%i] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %z = llvm.load %any : !llvm.ptr -> f32
  llvm.return
}
