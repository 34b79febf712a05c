// DEFINE: %{script} = sh %S/Inputs/script.sh module > %t.script.mlir
// DEFINE: %{preload} = transform-preload-library{transform-library-paths=%t.script.mlir}
// DEFINE: %{apply} = %s --pass-pipeline='builtin.module(%{preload}, transform-interpreter)'

// Without labels, a conversion gives what its pass gives.
// RUN: %{script} convert_hlslres_to_dxil && hlslres-opt %{apply} -o %t.dxil
// RUN: hlslres-opt %s --convert-hlslres-to-dxil | diff - %t.dxil
// RUN: FileCheck %s --check-prefix=DXIL < %t.dxil
// DXIL: dxil.entry_point compute @main
// RUN: %{script} convert_hlslres_to_spirv && hlslres-opt %{apply} -o %t.spirv
// RUN: hlslres-opt %s --convert-hlslres-to-spirv | diff - %t.spirv
// RUN: FileCheck %s --check-prefix=SPIRV < %t.spirv
// SPIRV: spirv.module

// RUN: %{script} 'convert_hlslres_to_dxil labels ["dxil-wave"]' && hlslres-opt %{apply} | FileCheck %s --check-prefix=FAMILY
// FAMILY: dxil.wave_read_first_lane
// FAMILY: dxil.wave_active_op
// FAMILY: hlslres.buffer.store
// RUN: %{script} 'convert_hlslres_to_spirv labels ["spirv-wave/hlslres.wave.reduce"]' && hlslres-opt %{apply} | FileCheck %s --check-prefix=ONE
// ONE: hlslres.wave.read_first_lane
// ONE: spirv.GroupNonUniformIAdd

// RUN: %{script} 'set "convert-hlslres-to-spirv" labels ["spirv-wave/hlslres.wave.reduce"]'
// RUN: hlslres-opt %{apply} | FileCheck %s --check-prefix=ONE

!Words = !hlslres.structured_buffer<i32, writable>
hlslres.resource @Out : !Words d3d12 <0, space 0> vulkan <0, space 0>
hlslres.entry_point compute @main threads [8, 1, 1]
func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Words
  %id = hlslres.system_value group_index : i32
  %first = hlslres.wave.read_first_lane %id : i32
  %sum = hlslres.wave.reduce sum %first : i32
  hlslres.buffer.store %sum, %out[%id] : i32, !Words
  return
}
