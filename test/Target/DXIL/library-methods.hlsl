// Methods cross libraries under DXC's names. The object comes first, and then the place of an aggregate result.
// RUN: hlslres-compile %s -T lib_6_3 -default-linkage external -Fo %t.dxil -Fc %t.txt && FileCheck %s < %t.txt
// RUN: %if dxv %{ %{dxv} %t.dxil %}
// RUN: not grep inside %t.txt
// RUN: hlslres-compile %s -T lib_6_3 -Fc - | FileCheck %s --check-prefix=CALLER --implicit-check-not="define void"

struct Counter {
  float total;
  float inside() { return total; }
  void add(float amount);
  static float twice(float amount);
  Counter operator+(Counter other);
  float step();
};

// CHECK-DAG: define void @"\01?add@Counter@@QAAXM@Z"(%struct.Counter* %{{.*}}, float
void Counter::add(float amount) { total += amount; }
// CHECK-DAG: define float @"\01?twice@Counter@@SAMM@Z"(float
float Counter::twice(float amount) { return 2 * amount; }
// CHECK-DAG: define void @"\01??HCounter@@QAA?AU0@U0@@Z"(%struct.Counter* %{{.*}}, %struct.Counter* %{{.*}}, %struct.Counter*
Counter Counter::operator+(Counter other) { return (Counter)(total + other.total); }

// What the other library writes to the object comes back.
// CALLER: define void @main(
// CALLER: call float @"\01?step@Counter@@QAAMXZ"(%struct.Counter*
// CALLER: %[[TOTAL:.*]] = load float
// CALLER: storeOutput.f32({{.*}}, float %[[TOTAL]])
[shader("pixel")] float main(float start : START) : SV_Target {
  Counter counter = {start};
  counter.step();
  return counter.inside();
}
