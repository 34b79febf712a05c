// Every instruction, as LLVM's own reader finds it in the bitcode.
// RUN: hlslres-translate --dxil-to-llvmir %s | FileCheck %s

module attributes {hlslres.profile = #hlslres.profile<flags = native_16bit>} {
// CHECK: target datalayout = "{{.*}}-i16:16-{{.*}}-f16:16-
// CHECK: target triple = "dxil-ms-dx"
llvm.mlir.global internal @word() {addr_space = 3 : i32} : i32
dxil.entry_point compute @main threads [1, 1, 1]
    flags Doubles|DoubleExtensions|LowPrecisionPresent|Int64Ops|UseNativeLowPrecision

llvm.func @main() {
  %two = llvm.mlir.constant(2 : i32) : i32
  %half = llvm.mlir.constant(0.5 : f32) : f32
  // CHECK: %[[I:.*]] = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  // CHECK-NEXT: %[[F:.*]] = uitofp i32 %[[I]] to float
  %i = dxil.group_index : () -> i32
  %f = llvm.uitofp %i : i32 to f32

  // CHECK-NEXT: = add i32 %[[I]], 2
  // CHECK-NEXT: = sub i32 %[[I]], 2
  // CHECK-NEXT: = mul i32 %[[I]], 2
  // CHECK-NEXT: = udiv i32 %[[I]], 2
  // CHECK-NEXT: = sdiv i32 %[[I]], 2
  // CHECK-NEXT: = urem i32 %[[I]], 2
  // CHECK-NEXT: = srem i32 %[[I]], 2
  // CHECK-NEXT: = shl i32 %[[I]], 2
  // CHECK-NEXT: = lshr i32 %[[I]], 2
  // CHECK-NEXT: = ashr i32 %[[I]], 2
  // CHECK-NEXT: = and i32 %[[I]], 2
  // CHECK-NEXT: = or i32 %[[I]], 2
  // CHECK-NEXT: = xor i32 %[[I]], 2
  %add = llvm.add %i, %two : i32
  %sub = llvm.sub %i, %two : i32
  %mul = llvm.mul %i, %two : i32
  %udiv = llvm.udiv %i, %two : i32
  %sdiv = llvm.sdiv %i, %two : i32
  %urem = llvm.urem %i, %two : i32
  %srem = llvm.srem %i, %two : i32
  %shl = llvm.shl %i, %two : i32
  %lshr = llvm.lshr %i, %two : i32
  %ashr = llvm.ashr %i, %two : i32
  %and = llvm.and %i, %two : i32
  %or = llvm.or %i, %two : i32
  %xor = llvm.xor %i, %two : i32

  // CHECK-NEXT: = fadd float %[[F]], 5.0
  // CHECK-NEXT: = fsub float %[[F]], 5.0
  // CHECK-NEXT: = fmul float %[[F]], 5.0
  // CHECK-NEXT: = fdiv float %[[F]], 5.0
  // CHECK-NEXT: = frem float %[[F]], 5.0
  // CHECK-NEXT: = fsub float -0.000000e+00, %[[F]]
  %fadd = llvm.fadd %f, %half : f32
  %fsub = llvm.fsub %f, %half : f32
  %fmul = llvm.fmul %f, %half : f32
  %fdiv = llvm.fdiv %f, %half : f32
  %frem = llvm.frem %f, %half : f32
  %fneg = llvm.fneg %f : f32

  // CHECK-NEXT: = icmp eq i32 %[[I]], 2
  // CHECK-NEXT: = icmp ne i32 %[[I]], 2
  // CHECK-NEXT: = icmp ugt i32 %[[I]], 2
  // CHECK-NEXT: = icmp uge i32 %[[I]], 2
  // CHECK-NEXT: = icmp ult i32 %[[I]], 2
  // CHECK-NEXT: = icmp ule i32 %[[I]], 2
  // CHECK-NEXT: = icmp sgt i32 %[[I]], 2
  // CHECK-NEXT: = icmp sge i32 %[[I]], 2
  // CHECK-NEXT: = icmp slt i32 %[[I]], 2
  // CHECK-NEXT: = icmp sle i32 %[[I]], 2
  %ieq = llvm.icmp "eq" %i, %two : i32
  %ine = llvm.icmp "ne" %i, %two : i32
  %iugt = llvm.icmp "ugt" %i, %two : i32
  %iuge = llvm.icmp "uge" %i, %two : i32
  %iult = llvm.icmp "ult" %i, %two : i32
  %iule = llvm.icmp "ule" %i, %two : i32
  %isgt = llvm.icmp "sgt" %i, %two : i32
  %isge = llvm.icmp "sge" %i, %two : i32
  %islt = llvm.icmp "slt" %i, %two : i32
  %isle = llvm.icmp "sle" %i, %two : i32

  // CHECK-NEXT: = fcmp oeq float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ogt float %[[F]], 5.0
  // CHECK-NEXT: = fcmp oge float %[[F]], 5.0
  // CHECK-NEXT: = fcmp olt float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ole float %[[F]], 5.0
  // CHECK-NEXT: = fcmp one float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ord float %[[F]], 5.0
  // CHECK-NEXT: = fcmp uno float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ueq float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ugt float %[[F]], 5.0
  // CHECK-NEXT: = fcmp uge float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ult float %[[F]], 5.0
  // CHECK-NEXT: = fcmp ule float %[[F]], 5.0
  // CHECK-NEXT: = fcmp une float %[[F]], 5.0
  %foeq = llvm.fcmp "oeq" %f, %half : f32
  %fogt = llvm.fcmp "ogt" %f, %half : f32
  %foge = llvm.fcmp "oge" %f, %half : f32
  %folt = llvm.fcmp "olt" %f, %half : f32
  %fole = llvm.fcmp "ole" %f, %half : f32
  %fone = llvm.fcmp "one" %f, %half : f32
  %ford = llvm.fcmp "ord" %f, %half : f32
  %funo = llvm.fcmp "uno" %f, %half : f32
  %fueq = llvm.fcmp "ueq" %f, %half : f32
  %fugt = llvm.fcmp "ugt" %f, %half : f32
  %fuge = llvm.fcmp "uge" %f, %half : f32
  %fult = llvm.fcmp "ult" %f, %half : f32
  %fule = llvm.fcmp "ule" %f, %half : f32
  %fune = llvm.fcmp "une" %f, %half : f32

  // CHECK-NEXT: = trunc i32 %[[I]] to i16
  // CHECK-NEXT: = zext i32 %[[I]] to i64
  // CHECK-NEXT: = sext i32 %[[I]] to i64
  // CHECK-NEXT: = sitofp i32 %[[I]] to double
  // CHECK-NEXT: = fptoui float %[[F]] to i32
  // CHECK-NEXT: = fptosi float %[[F]] to i32
  // CHECK-NEXT: = fptrunc float %[[F]] to half
  // CHECK-NEXT: = fpext float %[[F]] to double
  // CHECK-NEXT: = bitcast float %[[F]] to i32
  %trunc = llvm.trunc %i : i32 to i16
  %zext = llvm.zext %i : i32 to i64
  %sext = llvm.sext %i : i32 to i64
  %sitofp = llvm.sitofp %i : i32 to f64
  %fptoui = llvm.fptoui %f : f32 to i32
  %fptosi = llvm.fptosi %f : f32 to i32
  %fptrunc = llvm.fptrunc %f : f32 to f16
  %fpext = llvm.fpext %f : f32 to f64
  %bitcast = llvm.bitcast %f : f32 to i32

  // CHECK-NEXT: = select i1 %{{.*}}, i32 %[[I]], i32 2
  %select = llvm.select %ieq, %i, %two : i1, i32

  %word = llvm.mlir.addressof @word : !llvm.ptr<3>
  // CHECK-NEXT: = atomicrmw xchg ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw add ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw sub ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw and ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw or ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw xor ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw max ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw min ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw umax ptr addrspace(3) @word, i32 2 seq_cst
  // CHECK-NEXT: = atomicrmw umin ptr addrspace(3) @word, i32 2 seq_cst
  %axchg = llvm.atomicrmw xchg %word, %two monotonic : !llvm.ptr<3>, i32
  %aadd = llvm.atomicrmw add %word, %two monotonic : !llvm.ptr<3>, i32
  %asub = llvm.atomicrmw sub %word, %two monotonic : !llvm.ptr<3>, i32
  %a_and = llvm.atomicrmw _and %word, %two monotonic : !llvm.ptr<3>, i32
  %a_or = llvm.atomicrmw _or %word, %two monotonic : !llvm.ptr<3>, i32
  %a_xor = llvm.atomicrmw _xor %word, %two monotonic : !llvm.ptr<3>, i32
  %amax = llvm.atomicrmw max %word, %two monotonic : !llvm.ptr<3>, i32
  %amin = llvm.atomicrmw min %word, %two monotonic : !llvm.ptr<3>, i32
  %aumax = llvm.atomicrmw umax %word, %two monotonic : !llvm.ptr<3>, i32
  %aumin = llvm.atomicrmw umin %word, %two monotonic : !llvm.ptr<3>, i32

  // CHECK-NEXT: %[[PAIR:.*]] = cmpxchg ptr addrspace(3) @word, i32 %[[I]], i32 2 seq_cst seq_cst
  // CHECK-NEXT: = extractvalue { i32, i1 } %[[PAIR]], 1
  // CHECK-NEXT: = load volatile i32, ptr addrspace(3) @word, align 4
  %pair = llvm.cmpxchg %word, %i, %two seq_cst seq_cst : !llvm.ptr<3>, i32
  %done = llvm.extractvalue %pair[1] : !llvm.struct<(i32, i1)>
  %load = llvm.load volatile %word : !llvm.ptr<3> -> i32

  // Only arithmetic that may be reassociated is fast.
  // CHECK-NEXT: = fadd fast float
  // CHECK-NEXT: = fcmp fast olt float
  // CHECK-NEXT: = fadd float
  %fast = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %less = llvm.fcmp "olt" %f, %half {fastmathFlags = #llvm.fastmath<fast>} : f32
  %nnan = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32

  // CHECK-NEXT: call float @dx.op.unary.f32(i32 13, float %[[F]]){{$}}
  // CHECK-NEXT: call void @dx.op.barrier(i32 80, i32 2)
  // CHECK-NEXT: call float @dx.op.unary.f32(i32 12, float %[[F]]), !dx.precise ![[PRECISE:.*]]
  // CHECK-NEXT: ret void
  %sin = dxil.sin %f : f32
  dxil.barrier %two : (i32) -> ()
  %cos = dxil.cos %f {dxil.precise} : f32
  llvm.return
}
}

// CHECK: declare float @dx.op.unary.f32(i32, float) #[[PURE:.*]]
// CHECK: declare void @dx.op.barrier(i32, i32) #[[WAITS:.*]]
// CHECK-DAG: attributes #[[PURE]] = { nounwind memory(none) }
// CHECK-DAG: attributes #[[WAITS]] = { noduplicate nounwind }
// CHECK: ![[PRECISE]] = !{i32 1}
