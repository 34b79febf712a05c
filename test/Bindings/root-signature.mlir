// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --hlslres-resolve-implicit-bindings \
// RUN:   --hlslres-embed-root-signature --hlslres-check-root-signature | FileCheck %s

// One table for the vertex stage, with the range t3-t4 in space 1.
// CHECK: root_signature [2, 1, 24, 0, 68, 0, 0, 1, 36, 1, 44, 0, 2, 3, 1, 0, -1]
hlslres.resource @Tiles : !hlslres.raw_buffer range 2 register <3, space 1>
hlslres.resource @Dead : !hlslres.sampler unused
hlslres.entry_point vertex @main
func.func @main() { return }

// -----

hlslres.resource @Inside : !hlslres.raw_buffer register <4, space 1>
// expected-error @below {{the root signature does not bind 'Across' (t4-t5, space1) for the vertex stage}}
hlslres.resource @Across : !hlslres.raw_buffer range 2 register <4, space 1>
// expected-error @below {{does not bind 'Class' (u3, space1)}}
hlslres.resource @Class : !hlslres.raw_buffer<writable> register <3, space 1>
// expected-error @below {{lacks SAMPLER_HEAP_DIRECTLY_INDEXED, which 'Heap' needs}}
hlslres.resource @Heap : !hlslres.sampler range unbounded role heap
// expected-note @below {{it belongs to 'main'}}
hlslres.entry_point vertex @main
    root_signature [2, 1, 24, 0, 68, 0, 0, 1, 36, 1, 44, 0, 2, 3, 1, 0, -1]
func.func @main() { return }

// -----

// expected-error @below {{does not bind 'Hidden' (t3, space1) for the pixel stage}}
hlslres.resource @Hidden : !hlslres.raw_buffer register <3, space 1>
// expected-note @below {{it belongs to 'main'}}
hlslres.entry_point pixel @main
    root_signature [2, 1, 24, 0, 68, 0, 0, 1, 36, 1, 44, 0, 2, 3, 1, 0, -1]
func.func @main() { return }

// -----

// RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), SRV(t0)
// expected-error @below {{denies the pixel stage access to 'Data'}}
hlslres.resource @Data : !hlslres.raw_buffer
// expected-note @below {{it belongs to 'main'}}
hlslres.entry_point pixel @main root_signature [2, 1, 24, 0, 48, 32, 3, 0, 36, 0, 0, 0]
func.func @main() { return }

// -----

// expected-error @below {{binds 'Image' (t0, space0) as a root descriptor, but a texture needs a descriptor table}}
hlslres.resource @Image : !hlslres.texture<Texture2D, f32>
// expected-note @below {{it belongs to 'main'}}
hlslres.entry_point pixel @main root_signature [2, 1, 24, 0, 48, 0, 3, 0, 36, 0, 0, 0]
func.func @main() { return }

// -----

// expected-error @below {{the root signature of 'main' is malformed}}
hlslres.entry_point pixel @main root_signature [2, 2000000000, 24, 0, 48, 0, 3, 0, 4000]
func.func @main() { return }

// -----

// expected-error @below {{a root signature cannot bind 'Far', whose space Direct3D reserves}}
hlslres.resource @Far : !hlslres.raw_buffer register <0, space 4294967280>
hlslres.entry_point pixel @main
func.func @main() { return }
