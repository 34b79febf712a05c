// The functions of doubles that DXIL lacks.
func.func @f(%x: f64, %y: f64) {
  %remf = arith.remf %x, %y : f64
  %ceil = math.ceil %x : f64
  %floor = math.floor %x : f64
  %round = math.round %x : f64
  %roundeven = math.roundeven %x : f64
  %rsqrt = math.rsqrt %x : f64
  %sqrt = math.sqrt %x : f64
  %trunc = math.trunc %x : f64
  return
}
