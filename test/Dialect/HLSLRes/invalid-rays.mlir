// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

!Payload = !hlslres.struct<"Payload" {value: f32}>
func.func @f(%i: i32, %p: !hlslres.ref<!Payload, static>) {
  // expected-error @below {{passes a local variable}}
  hlslres.ray.call %i, %p : !hlslres.ref<!Payload, static>
  return
}

// -----

func.func @f(%i: i32, %t: f32, %p: !hlslres.ref<f32>) {
  // expected-error @below {{needs a struct without handles, not 'f32'}}
  %0 = hlslres.ray.report_hit %t, %i, %p : !hlslres.ref<f32>
  return
}

// -----

!Payload = !hlslres.struct<"Payload" {value: f32}>
func.func @f(%i: i32, %all: !hlslres.ref<!hlslres.array<2 x !Payload>>) {
  %p = hlslres.part %all[1] : !hlslres.ref<!hlslres.array<2 x !Payload>> -> !hlslres.ref<!Payload>
  // expected-error @below {{needs a whole variable, not a part of one}}
  hlslres.ray.call %i, %p : !hlslres.ref<!Payload>
  return
}

// -----

func.func @f() {
  // expected-error @below {{a pipeline's ray has no 'status'}}
  %0 = hlslres.ray.value status : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{must return 'f32', not 'i32'}}
  %0 = hlslres.ray.value t : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{takes a column only of a transform}}
  %0 = hlslres.ray.value t column 1 : f32
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs a column from 0 to 3, but has 4}}
  %0 = hlslres.ray.value object_to_world column 4 : vector<3xf32>
  return
}

// -----

func.func @f(%query: i32) {
  // expected-error @below {{a query's committed hit has no 'is_non_opaque_box'}}
  %0 = hlslres.query.get committed is_non_opaque_box %query : i1
  return
}

// -----

// expected-error @below {{a 'hit_group' has 3 names, not 1}}
hlslres.subobject hit_group "Group" numbers [0] names ["any"]

// -----

!Payload = !hlslres.struct<"Payload" {value: f32}>
// expected-error @below {{needs a mask for each of 1 members, not 2}}
hlslres.payload_access [1, 2] : !Payload

// -----

!Payload = !hlslres.struct<"Payload" {value: f32}>
func.func @f() {
  // expected-error @below {{needs the space 'ray_payload', 'call_data', 'hit_attributes' or 'mesh_payload', not 'static'}}
  %0 = hlslres.incoming : !hlslres.ref<!Payload, static>
  return
}
