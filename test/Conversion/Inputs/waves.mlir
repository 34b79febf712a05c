// One of each operation across lanes.
func.func @f(%c: i1, %i: i32) {
  hlslres.anchor
  %convergence_guard = hlslres.convergence_guard
  %wave_is_first_lane = hlslres.wave.is_first_lane
  %wave_vote = hlslres.wave.vote any %c
  %wave_all_equal = hlslres.wave.all_equal %i : i32
  %wave_ballot = hlslres.wave.ballot %c : vector<4xi32>
  %wave_count_bits = hlslres.wave.count_bits %c
  %wave_reduce = hlslres.wave.reduce sum %i : i32
  %wave_read_lane = hlslres.wave.read_lane %i, %i : i32
  %wave_read_first_lane = hlslres.wave.read_first_lane %i : i32
  %wave_lane_index = hlslres.wave.lane_index
  %wave_match = hlslres.wave.match %i : i32
  %wave_multi_prefix = hlslres.wave.multi_prefix sum %i, %wave_match : i32
  %quad_read_across = hlslres.quad.read_across diagonal %i : i32
  %quad_read_lane = hlslres.quad.read_lane %i, %i : i32
  return
}
