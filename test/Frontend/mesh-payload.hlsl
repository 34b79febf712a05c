// A call among the arguments of DispatchMesh may fill the payload, so that must not be copied before it.
// RUN: hlslres-compile %s -T as_6_5 --emit=hlslres -o - | FileCheck %s --implicit-check-not=hlslres.variable --implicit-check-not=hlslres.load

struct Payload { uint ids[32]; };
groupshared Payload Shared;

uint cull(uint thread) {
  Shared.ids[thread] = 3 * thread;
  return 4;
}

// CHECK: hlslres.store
// CHECK: hlslres.mesh.dispatch {{.*}}groupshared
[numthreads(32, 1, 1)] void main(uint thread : SV_GroupIndex) { DispatchMesh(cull(thread), 1, 1, Shared); }
