// One of each operation that moves lanes.
func.func @f(%x: f32, %v: vector<2xf32>) {
  %broadcast = vector.broadcast %x : f32 to vector<2xf32>
  %bitcast = vector.bitcast %v : vector<2xf32> to vector<2xi32>
  %extract = vector.extract %v[1] : f32 from vector<2xf32>
  %insert = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %from_elements = vector.from_elements %x, %x : vector<2xf32>
  %shuffle = vector.shuffle %v, %v [1, 2] : vector<2xf32>, vector<2xf32>
  %lanes:2 = vector.to_elements %v : vector<2xf32>
  return
}
