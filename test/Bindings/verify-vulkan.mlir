// DEFINE: %{opt} = hlslres-opt --split-input-file --hlslres-resolve-implicit-bindings=model=vulkan
// RUN: %{opt} %s --hlslres-verify-bindings='model=vulkan flatten-arrays' --verify-diagnostics
// RUN: grep -v expected- %s | %{opt} --hlslres-verify-bindings='model=vulkan warn-overlap=false warn-lost-bindings=false' 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: hlslres.resource @Input

// expected-note @below {{'Input' is declared here}}
hlslres.resource @Input : !hlslres.raw_buffer register <0>
// expected-warning @below {{'Output' (binding 0 of set 0) overlaps 'Input' (binding 0 of set 0) [-Wbinding-overlap]}}
hlslres.resource @Output : !hlslres.raw_buffer<writable> register <0>

// -----

// One texture and one sampler may share.
hlslres.resource @Texture : !hlslres.texture<Texture2D, f32> register <0>
// expected-note @below {{'Sampler' is declared here}}
hlslres.resource @Sampler : !hlslres.sampler register <0>
// expected-warning @below {{'Second' (binding 0 of set 0) overlaps 'Sampler'}}
hlslres.resource @Second : !hlslres.sampler vk_binding <0>

// -----

// expected-note @below {{'Flat' is declared here}}
hlslres.resource @Flat : !hlslres.raw_buffer range 3 vk_binding <0>
// expected-warning @below {{the counter of 'Counted' (binding 2 of set 0) overlaps 'Flat' (binding 0-2 of set 0)}}
hlslres.resource @Counted : !hlslres.structured_buffer<f32, writable|counter>
    vulkan <3, space 0> vulkan_counter <2, space 0>

// -----

module attributes {hlslres.profile = #hlslres.profile<flags = d3d12_bindings_only>} {
  // expected-warning @below {{'Written' has an explicit binding from IR made for DXIL, which does not keep vk::binding}}
  hlslres.resource @Written : !hlslres.raw_buffer register <3>
  hlslres.resource @Free : !hlslres.raw_buffer
}
