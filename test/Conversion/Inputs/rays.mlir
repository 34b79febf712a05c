// One of each operation on rays.
!Payload = !hlslres.struct<"Payload" {value: f32}>
!Scene = !hlslres.acceleration_structure
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6", vulkan = "1.3", flags = library>} {
  hlslres.subobject shader_config "Limits" numbers [4, 4] names []
  hlslres.payload_access [33] : !Payload
  hlslres.resource @Scene : !Scene d3d12 <0, space 0> vulkan <0, space 0>

  hlslres.entry_point raygeneration @generate
  func.func @generate() {
    %i = arith.constant 1 : i32
    %t = arith.constant 1.0 : f32
    %v = arith.constant dense<1.0> : vector<3xf32>
    %scene = hlslres.handle_from_binding @Scene : !Scene
    %payload = hlslres.variable : !hlslres.ref<!Payload>
    hlslres.ray.trace %scene flags %i mask %i hit_group %i, %i miss %i ray(%v, %t, %v, %t) %payload : !hlslres.ref<!Payload>
    hlslres.ray.call %i, %payload : !hlslres.ref<!Payload>

    %query = hlslres.query.create flags 0
    hlslres.query.trace %query, %scene flags %i mask %i ray(%v, %t, %v, %t)
    %more = hlslres.query.proceed %query
    %distance = hlslres.query.get candidate t %query : f32
    hlslres.query.commit %query at %distance
    hlslres.query.abort %query
    return
  }

  hlslres.entry_point intersection @intersect
  func.func @intersect() {
    %kind = arith.constant 1 : i32
    %t = hlslres.ray.value t : f32
    %attributes = hlslres.variable : !hlslres.ref<!Payload>
    %is_taken = hlslres.ray.report_hit %t, %kind, %attributes : !hlslres.ref<!Payload>
    return
  }

  hlslres.entry_point anyhit @filter state <payload = !Payload, hit_attributes = !Payload>
  func.func @filter() {
    hlslres.ray.end_hit ignore
    return
  }
}
