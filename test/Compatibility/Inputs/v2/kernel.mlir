!Argument = !hlslres.struct<"Argument" {arg2: f32}>
module attributes {hlslres.profile = #hlslres.profile<vulkan = "1.1">, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  hlslres.resource @scale_arg0 : !hlslres.structured_buffer<f32, writable> vk_binding <7, space 2> {hlslres.argument_of = "scale"}
  hlslres.resource @scale_arg1 : !hlslres.structured_buffer<f32> vk_binding <3, space 2> {hlslres.argument_of = "scale"}
  hlslres.resource @scale_arg2 : !hlslres.constant_buffer<!Argument> vk_binding <0, space 1> {hlslres.argument_of = "scale"}
  func.func @scale() {
    %scale_arg0 = hlslres.handle_from_implicit_binding @scale_arg0 : !hlslres.structured_buffer<f32, writable>
    %scale_arg1 = hlslres.handle_from_implicit_binding @scale_arg1 : !hlslres.structured_buffer<f32>
    %0 = hlslres.buffer.load %scale_arg1[0] : !hlslres.structured_buffer<f32> -> f32
    %scale_arg2 = hlslres.handle_from_implicit_binding @scale_arg2 : !hlslres.constant_buffer<!Argument>
    %1 = hlslres.buffer.load %scale_arg2[0] : !hlslres.constant_buffer<!Argument> -> f32
    %group_thread_id = hlslres.system_value group_thread_id : vector<3xi32>
    %2 = vector.extract %group_thread_id[0] : i32 from vector<3xi32>
    %3 = arith.index_cast %2 : i32 to index
    %4 = arith.addf %0, %1 : f32
    %5 = arith.index_cast %3 : index to i32
    hlslres.buffer.store %4, %scale_arg0[%5] : f32, !hlslres.structured_buffer<f32, writable>
    return
  }
  hlslres.entry_point compute @scale threads [8, 1, 1] wave_size [32]
}

