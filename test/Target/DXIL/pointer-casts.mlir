// A cast stays where the accessed type is not the variable's.

// RUN: hlslres-translate --dxil-to-assembly %s | FileCheck %s
// RUN: hlslres-translate --dxil-to-bitcode %s | llvm-bcanalyzer -dump \
// RUN:   | FileCheck %s --check-prefix=RECORD

// RECORD-COUNT-3: <INST_CAST {{.*}} op2=11/>
// RECORD-NOT: <INST_CAST

llvm.mlir.global internal @row() {addr_space = 3 : i32} : !llvm.array<8 x f32>
dxil.entry_point compute @main threads [8, 1, 1]

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %row = llvm.mlir.addressof @row : !llvm.ptr<3>
  %i = dxil.group_index : () -> i32

  // CHECK: %[[FIRST:.*]] = bitcast float addrspace(3)* getelementptr {{.*}} @row, i32 0, i32 0) to i32 addrspace(3)*
  // CHECK-NEXT: load i32, i32 addrspace(3)* %[[FIRST]]
  %x = llvm.load %row : !llvm.ptr<3> -> i32

  // The element is cast, not the array.
  // CHECK-NEXT: %[[P:.*]] = getelementptr inbounds [8 x float], {{.*}} @row, i32 0, i32 %0
  // CHECK-NEXT: %[[CAST:.*]] = bitcast float addrspace(3)* %[[P]] to i32 addrspace(3)*
  // CHECK-NEXT: atomicrmw xchg i32 addrspace(3)* %[[CAST]], i32 1 seq_cst
  %p = llvm.getelementptr %row[0, %i] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, !llvm.array<8 x i32>
  %y = llvm.atomicrmw xchg %p, %one seq_cst : !llvm.ptr<3>, i32

  // CHECK-NEXT: %[[LOCAL:.*]] = alloca float
  // CHECK-NEXT: %[[WORD:.*]] = bitcast float* %[[LOCAL]] to i32*
  // CHECK-NEXT: store i32 1, i32* %[[WORD]]
  %local = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  llvm.store %one, %local : i32, !llvm.ptr
  llvm.return
}
