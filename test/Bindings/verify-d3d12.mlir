// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --hlslres-resolve-implicit-bindings --hlslres-verify-bindings

// expected-note @below {{'Meshes' is declared here}}
hlslres.resource @Meshes : !hlslres.raw_buffer range unbounded register <4, space 1>
// expected-error @below {{'Near' (t5-t6, space1) overlaps 'Meshes' (t4 and up, space1)}}
hlslres.resource @Near : !hlslres.raw_buffer range 2 register <5, space 1>
// expected-error @below {{'Far' (t900, space1) overlaps 'Meshes' (t4 and up, space1)}}
hlslres.resource @Far : !hlslres.raw_buffer register <900, space 1>

// -----

// Another class, another space, no use, or only touching.
hlslres.resource @Base : !hlslres.raw_buffer range 2 register <0>
hlslres.resource @Class : !hlslres.raw_buffer<writable> register <0>
hlslres.resource @Space : !hlslres.raw_buffer register <0, space 1>
hlslres.resource @Dead : !hlslres.raw_buffer register <1> d3d12 <1, space 0> unused
hlslres.resource @Next : !hlslres.raw_buffer register <2>

// -----

module attributes {hlslres.profile = #hlslres.profile<flags = vulkan_bindings_only>} {
  // expected-warning @below {{'Written' has an explicit binding from IR made for SPIR-V}}
  hlslres.resource @Written : !hlslres.raw_buffer register <3>
  hlslres.resource @Free : !hlslres.raw_buffer
}
