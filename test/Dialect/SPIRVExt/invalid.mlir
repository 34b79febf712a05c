// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

spirv.func @no_branch() "None" {
  // expected-error @below {{must stand just before a conditional branch or switch, not before 'spirv.Return'}}
  %0 = spirv.ext.SelectionMerge : none
  spirv.Return
}

// -----

spirv.func @no_merge_block(%c: i1) "None" {
  // expected-error @below {{needs one 'spirv.ext.MergeBlock' in another block, but has 0 uses}}
  %0 = spirv.ext.SelectionMerge : none
  spirv.BranchConditional %c, ^end, ^end
^end:
  spirv.Return
}

// -----

func.func @no_header(%selection: none) {
  // expected-error @below {{needs the result of a 'spirv.ext.SelectionMerge', not a block argument}}
  spirv.ext.MergeBlock %selection : none
  return
}

// -----

!Image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @missing_level(%image: !Image, %at: i32) "None" {
  // expected-error @below {{has 0 image operand arguments, but its mask names 1}}
  %0 = spirv.ext.ImageFetch %image, %at {image_operands = #spirv.image_operands<Lod>}
      : (!Image, i32) -> vector<4xf32>
  spirv.Return
}
