// DEFINE: %{compile} = hlslres-compile %s -T cs_6_5 -Fo %t.dxil -Frs -

// A flag stays as written, also where it is the default. A bounded range may hold an unbounded array.
// RUN: %{compile} | FileCheck %s --check-prefix=WRITTEN
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// WRITTEN: SRV(t0, numDescriptors = 8, flags = DATA_STATIC_WHILE_SET_AT_EXECUTE), UAV(u0))

// RUN: %{compile} -rootsig-define OTHER | FileCheck %s --check-prefix=DEFINED
// DEFINED: UAV(u0), DescriptorTable(SRV(t0, numDescriptors = unbounded))
#define OTHER "uav(U0)," REST
#define REST "DescriptorTable(SRV(t0, numDescriptors = unbounded))"

// DEFINE: %{refuse} = not %{compile} -rootsig-define BAD 2>&1
// RUN: %{refuse} -D 'BAD="UAV(t0)"' | grep "error: in the root signature, expected a register such as u0, not 't0'"
// RUN: %{refuse} -D 'BAD="UAV(u0, space = 1, space = 2)"' | grep "'space' repeats an argument"
// RUN: %{refuse} -D 'BAD="RootConstants(b0)"' | grep "'RootConstants' needs 'num32BitConstants'"
// RUN: %{refuse} -D 'BAD="UAV(u0"' | grep "expected ')'"

StructuredBuffer<uint> In[] : register(t0);
RWStructuredBuffer<uint> Out : register(u0);

[RootSignature("")]
[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 8, flags = DATA_STATIC_WHILE_SET_AT_EXECUTE), UAV(u0))")]
[numthreads(1, 1, 1)]
void main(uint index : SV_GroupID) { Out[0] = In[index][0]; }
