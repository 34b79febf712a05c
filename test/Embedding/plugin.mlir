// A stock mlir-opt runs our passes once it has loaded the plugin.

// UNSUPPORTED: sanitizers
// DEFINE: %{plugin} = %{build}/lib/HLSLResPlugin.so
// DEFINE: %{passes} = --pass-pipeline='builtin.module(hlslres-remove-dead-resources)'
// RUN: mlir-opt --load-dialect-plugin=%{plugin} %{passes} %s | FileCheck %s

// Whole pipelines too, and with both flags.
// RUN: mlir-opt --load-dialect-plugin=%{plugin} --load-pass-plugin=%{plugin} \
// RUN:   --pass-pipeline='builtin.module(hlslres-to-dxil-pipeline)' %s | FileCheck %s --check-prefix=DXIL
// RUN: mlir-opt --load-dialect-plugin=%{plugin} \
// RUN:   --pass-pipeline='builtin.module(hlslres-to-spirv-pipeline)' %s | FileCheck %s --check-prefix=SPIRV

// RUN: not mlir-opt %s 2>&1 | FileCheck %s --check-prefix=WITHOUT
// WITHOUT: Dialect `hlslres' not found

// CHECK: hlslres.resource @Dead {{.*}} unused
// DXIL: dxil.entry_point compute @main
// SPIRV: spirv.EntryPoint "GLCompute" @main
hlslres.resource @Dead : !hlslres.raw_buffer
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %dead = hlslres.handle_from_implicit_binding @Dead : !hlslres.raw_buffer
  return
}
