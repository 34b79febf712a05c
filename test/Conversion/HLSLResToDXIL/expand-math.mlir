// RUN: hlslres-opt --dxil-expand-math %s -o %t
// RUN: FileCheck %s --check-prefix=GONE < %t
// RUN: hlslres-opt --canonicalize %t | FileCheck %s

// Each formula is folded, so the checks show the value that it computes.

// GONE-NOT: arith.ceildivsi{{ }}
// GONE-NOT: arith.ceildivui{{ }}
// GONE-NOT: arith.floordivsi{{ }}
// GONE-NOT: arith.mulsi_extended{{ }}
// GONE-NOT: arith.mului_extended{{ }}
// GONE-NOT: hlslres.cross{{ }}
// GONE-NOT: hlslres.lerp{{ }}
// GONE-NOT: math.absi{{ }}
// GONE-NOT: math.acosh{{ }}
// GONE-NOT: math.asinh{{ }}
// GONE-NOT: math.atan2{{ }}
// GONE-NOT: math.atanh{{ }}
// GONE-NOT: math.copysign{{ }}
// GONE-NOT: math.exp{{ }}
// GONE-NOT: math.log{{ }}
// GONE-NOT: math.log10{{ }}
// GONE-NOT: math.powf{{ }}
// GONE-NOT: math.round{{ }}

// CHECK-LABEL: @exp_1
// CHECK-NEXT: arith.constant 7.389
func.func @exp_1() -> f32 {
  %a = arith.constant 2.0 : f32
  %0 = math.exp %a : f32
  return %0 : f32
}

// CHECK-LABEL: @log_1
// CHECK-NEXT: arith.constant 2.302
func.func @log_1() -> f32 {
  %a = arith.constant 10.0 : f32
  %0 = math.log %a : f32
  return %0 : f32
}

// CHECK-LABEL: @log10_1
// CHECK-NEXT: arith.constant 2.698
func.func @log10_1() -> f32 {
  %a = arith.constant 500.0 : f32
  %0 = math.log10 %a : f32
  return %0 : f32
}

// CHECK-LABEL: @powf_1
// CHECK-NEXT: arith.constant 5.196
func.func @powf_1() -> f32 {
  %a = arith.constant 3.0 : f32
  %b = arith.constant 1.5 : f32
  %0 = math.powf %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @powf_2
// CHECK-NEXT: arith.constant 9.000000e+00
func.func @powf_2() -> f32 {
  %a = arith.constant -3.0 : f32
  %b = arith.constant 2.0 : f32
  %0 = math.powf %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @atan2_1
// CHECK-NEXT: arith.constant {{0.463|4.63.*e-01}}
func.func @atan2_1() -> f32 {
  %a = arith.constant 1.0 : f32
  %b = arith.constant 2.0 : f32
  %0 = math.atan2 %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @atan2_2
// CHECK-NEXT: arith.constant 2.677
func.func @atan2_2() -> f32 {
  %a = arith.constant 1.0 : f32
  %b = arith.constant -2.0 : f32
  %0 = math.atan2 %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @atan2_3
// CHECK-NEXT: arith.constant -2.677
func.func @atan2_3() -> f32 {
  %a = arith.constant -1.0 : f32
  %b = arith.constant -2.0 : f32
  %0 = math.atan2 %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @atan2_4
// CHECK-NEXT: arith.constant -1.570
func.func @atan2_4() -> f32 {
  %a = arith.constant -1.0 : f32
  %b = arith.constant 0.0 : f32
  %0 = math.atan2 %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @atan2_5
// CHECK-NEXT: arith.constant 0.000000e+00
func.func @atan2_5() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant 0.0 : f32
  %0 = math.atan2 %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @asinh_1
// CHECK-NEXT: arith.constant -1.443
func.func @asinh_1() -> f32 {
  %a = arith.constant -2.0 : f32
  %0 = math.asinh %a : f32
  return %0 : f32
}

// CHECK-LABEL: @acosh_1
// CHECK-NEXT: arith.constant 1.316
func.func @acosh_1() -> f32 {
  %a = arith.constant 2.0 : f32
  %0 = math.acosh %a : f32
  return %0 : f32
}

// CHECK-LABEL: @atanh_1
// CHECK-NEXT: arith.constant 1.472
func.func @atanh_1() -> f32 {
  %a = arith.constant 0.9 : f32
  %0 = math.atanh %a : f32
  return %0 : f32
}

// CHECK-LABEL: @round_1
// CHECK-NEXT: arith.constant -3.000000e+00
func.func @round_1() -> f32 {
  %a = arith.constant -2.5 : f32
  %0 = math.round %a : f32
  return %0 : f32
}

// CHECK-LABEL: @round_2
// CHECK-NEXT: arith.constant 2.000000e+00
func.func @round_2() -> f32 {
  %a = arith.constant 2.25 : f32
  %0 = math.round %a : f32
  return %0 : f32
}

// CHECK-LABEL: @copysign_1
// CHECK-NEXT: arith.constant -2.000000e+00
func.func @copysign_1() -> f32 {
  %a = arith.constant 2.0 : f32
  %b = arith.constant -0.0 : f32
  %0 = math.copysign %a, %b : f32
  return %0 : f32
}

// CHECK-LABEL: @lerp_1
// CHECK-NEXT: arith.constant 2.000000e+00
func.func @lerp_1() -> f32 {
  %a = arith.constant 1.0 : f32
  %b = arith.constant 5.0 : f32
  %c = arith.constant 0.25 : f32
  %0 = hlslres.lerp %a, %b, %c : f32
  return %0 : f32
}

// CHECK-LABEL: @ceildivui_1
// CHECK-NEXT: arith.constant 4 :
func.func @ceildivui_1() -> i32 {
  %a = arith.constant 7 : i32
  %b = arith.constant 2 : i32
  %0 = arith.ceildivui %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @ceildivsi_1
// CHECK-NEXT: arith.constant -3 :
func.func @ceildivsi_1() -> i32 {
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %0 = arith.ceildivsi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @ceildivsi_2
// CHECK-NEXT: arith.constant 4 :
func.func @ceildivsi_2() -> i32 {
  %a = arith.constant -7 : i32
  %b = arith.constant -2 : i32
  %0 = arith.ceildivsi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @floordivsi_1
// CHECK-NEXT: arith.constant -4 :
func.func @floordivsi_1() -> i32 {
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %0 = arith.floordivsi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @floordivsi_2
// CHECK-NEXT: arith.constant -4 :
func.func @floordivsi_2() -> i32 {
  %a = arith.constant -8 : i32
  %b = arith.constant 2 : i32
  %0 = arith.floordivsi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @absi_1
// CHECK-NEXT: arith.constant 7 :
func.func @absi_1() -> i32 {
  %a = arith.constant -7 : i32
  %0 = math.absi %a : i32
  return %0 : i32
}

// CHECK-LABEL: @mului_1
// CHECK-NEXT: arith.constant -1332553254 :
func.func @mului_1() -> i32 {
  %a = arith.constant 3735928559 : i32
  %b = arith.constant 3405705229 : i32
  %low, %high = arith.mului_extended %a, %b : i32
  return %high : i32
}

// CHECK-LABEL: @mulsi_1
// CHECK-NEXT: arith.constant -163771819 :
func.func @mulsi_1() -> i32 {
  %a = arith.constant -559038737 : i32
  %b = arith.constant 1258221581 : i32
  %low, %high = arith.mulsi_extended %a, %b : i32
  return %high : i32
}

// CHECK-LABEL: @mulsi_2
// CHECK-NEXT: arith.constant 255507234 :
func.func @mulsi_2() -> i32 {
  %a = arith.constant -559038737 : i32
  %b = arith.constant -1963003891 : i32
  %low, %high = arith.mulsi_extended %a, %b : i32
  return %high : i32
}

// CHECK-LABEL: @cross
// CHECK-NEXT: arith.constant dense<[-1.000000e+00, 5.000000e+00, -3.000000e+00]>
func.func @cross() -> vector<3xf32> {
  %a = arith.constant dense<[1.0, 2.0, 3.0]> : vector<3xf32>
  %b = arith.constant dense<[4.0, 5.0, 7.0]> : vector<3xf32>
  %0 = hlslres.cross %a, %b : vector<3xf32>
  return %0 : vector<3xf32>
}

// CHECK-LABEL: @length
// CHECK-NEXT: arith.constant 5.000000e+00
func.func @length() -> f32 {
  %a = arith.constant dense<[3.0, -4.0]> : vector<2xf32>
  %0 = hlslres.length %a : vector<2xf32>
  return %0 : f32
}

// CHECK-LABEL: @normalize
// CHECK-NEXT: arith.constant dense<[0.000000e+00, -1.000000e+00]>
func.func @normalize() -> vector<2xf32> {
  %a = arith.constant dense<[0.0, -4.0]> : vector<2xf32>
  %0 = hlslres.normalize %a : vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @reflect
// CHECK-NEXT: arith.constant dense<[3.000000e+00, 4.000000e+00]>
func.func @reflect() -> vector<2xf64> {
  %ray = arith.constant dense<[3.0, -4.0]> : vector<2xf64>
  %up = arith.constant dense<[0.0, 1.0]> : vector<2xf64>
  %0 = hlslres.reflect %ray, %up : vector<2xf64>
  return %0 : vector<2xf64>
}

// CHECK-LABEL: @refract
// CHECK-DAG: arith.constant dense<[3.000000e-01, -0.95393{{[0-9]*}}]>
// CHECK-DAG: arith.constant dense<0.000000e+00>
func.func @refract() -> (vector<2xf64>, vector<2xf64>) {
  %ray = arith.constant dense<[0.6, -0.8]> : vector<2xf64>
  %up = arith.constant dense<[0.0, 1.0]> : vector<2xf64>
  %denser = arith.constant 0.5 : f64
  %thinner = arith.constant 2.0 : f64
  %0 = hlslres.refract %ray, %up, %denser : vector<2xf64>
  %1 = hlslres.refract %ray, %up, %thinner : vector<2xf64>
  return %0, %1 : vector<2xf64>, vector<2xf64>
}
