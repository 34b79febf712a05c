// DXC's binding flags, under the default policy.

// DEFINE: %{opt} = hlslres-opt %s --hlslres-resolve-implicit-bindings
hlslres.resource @Dead : !hlslres.raw_buffer register <0> unused
hlslres.resource @Fixed : !hlslres.raw_buffer register <1>
hlslres.resource @Far : !hlslres.raw_buffer register <1, space 2>
hlslres.resource @Pinned : !hlslres.sampler register <0> vk_binding <8, space 0>
hlslres.resource @Array : !hlslres.raw_buffer<writable> range 3
hlslres.resource @Free : !hlslres.raw_buffer
hlslres.resource @"$Globals" : !hlslres.constant_buffer<!hlslres.struct<"G" {x: f32}>>

// RUN: %{opt}='model=d3d12 flags="-auto-binding-space 4"' | FileCheck %s --check-prefix=SPACE
// SPACE: @Fixed {{.*}} d3d12 <1, space 0>
// SPACE: @Free {{.*}} d3d12 <0, space 4>

// RUN: %{opt}='model=vulkan flags="-auto-binding-space 4"' | FileCheck %s --check-prefix=SET
// SET: @Fixed {{.*}} vulkan <1, space 4>
// SET: @Pinned {{.*}} vulkan <8, space 0>

// RUN: %{opt}='model=d3d12 flags=-flegacy-resource-reservation' | FileCheck %s --check-prefix=RESERVE
// RESERVE: @Dead {{.*}} register <0> unused
// RESERVE: @Free {{.*}} d3d12 <2, space 0>

// RUN: %{opt}='model=vulkan flags="-fvk-t-shift 10 0 -fvk-s-shift 20 all"' | FileCheck %s --check-prefix=SHIFT
// SHIFT: @Fixed {{.*}} vulkan <11, space 0>
// SHIFT: @Far {{.*}} vulkan <1, space 2>
// SHIFT: @Pinned {{.*}} vulkan <8, space 0>
// SHIFT: @Free {{.*}} vulkan <1, space 0>

// RUN: %{opt}='model=vulkan flags="-fvk-t-shift 10 all -fvk-auto-shift-bindings"' | FileCheck %s --check-prefix=AUTO
// AUTO: @Far {{.*}} vulkan <11, space 2>
// AUTO: @Free {{.*}} vulkan <10, space 0>

// RUN: %{opt}='model=vulkan flags="-fvk-bind-globals 0 0"' | FileCheck %s --check-prefix=GLOBALS
// GLOBALS: @Array {{.*}} vulkan <2, space 0>
// GLOBALS: @"$Globals" {{.*}} vulkan <0, space 0>

// RUN: %{opt}='model=vulkan flags=-fspv-preserve-bindings' | FileCheck %s --check-prefix=PRESERVE
// PRESERVE: @Dead {{.*}} vulkan <0, space 0>{{$}}
// PRESERVE: @Array {{.*}} vulkan <2, space 0>

// RUN: %{opt}='model=vulkan flags=-fspv-flatten-resource-arrays' | FileCheck %s --check-prefix=FLATTEN
// FLATTEN: @Array {{.*}} vulkan <2, space 0>
// FLATTEN: @Free {{.*}} vulkan <0, space 0>
// FLATTEN: @"$Globals" {{.*}} vulkan <5, space 0>

// RUN: %{opt}='model=vulkan remarks flags="-fvk-t-shift 10 0"' 2>&1 | FileCheck %s --check-prefix=EXPLAIN
// EXPLAIN: remark: 'Fixed' gets binding 11 of set 0: that is its register plus the shift of its class
// EXPLAIN: remark: 'Pinned' gets binding 8 of set 0: vk::binding says so
// EXPLAIN: remark: 'Array' gets binding 0 of set 0: that is the first free place

// RUN: not %{opt}='model=vulkan flags="-fvk-t-shift 4294967295 0"' 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: error: 'Fixed' would need binding 4294967296, but the last one is 4294967295

// RUN: not %{opt}='model=vulkan flags="-fvk-bind-register t1 0 3 1"' 2>&1 | FileCheck %s --check-prefix=UNMAPPED
// UNMAPPED: error: no -fvk-bind-register maps 'Far' at t1, space2
// UNMAPPED: error: -fvk-bind-register needs a register on every resource, but 'Array' has none
// UNMAPPED: error: -fvk-bind-register needs -fvk-bind-globals for '$Globals'

// RUN: not %{opt}='flags=--binding-policy=best' 2>&1 | FileCheck %s --check-prefix=POLICY
// POLICY: error: --binding-policy: 'best' is none of llvm, dxc, declared and portable
// RUN: not %{opt}='flags="-fvk-t-shift 1"' 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: error: -fvk-t-shift takes N SET
// RUN: not %{opt}='flags="-fvk-t-shift -1 0"' 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: error: -fvk-t-shift: '-1' is not a number from 0 to 4294967295
// RUN: not %{opt}='flags="-fvk-t-shift 1 0 -fvk-t-shift 2 all"' 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: error: -fvk-t-shift: a shift for 'all' must be the only one of its register class
// RUN: not %{opt}='flags="-fvk-t-shift 1 0 -fvk-bind-register t0 0 0 0"' 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: error: -fvk-bind-register: cannot be combined with a shift
// RUN: not %{opt}='flags="-fvk-bind-register x0 0 0 0"' 2>&1 | FileCheck %s --check-prefix=REGISTER
// REGISTER: error: -fvk-bind-register: 'x0' is not a register such as t0
// RUN: not %{opt}='flags=-fvk-x-shift' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown binding flag '-fvk-x-shift'

// A flag's own name may have an `=`.
// RUN: %{opt}='flags="-Werror=layout-mismatch --binding-policy=dxc"' -o /dev/null
