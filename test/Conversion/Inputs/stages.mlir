// One of each operation of a stage. A stage that needs others gets a module of its own.
module {
  module @pixel {
    hlslres.stage_variable @depth "DEPTH" 0 : f32
    hlslres.stage_variable @color "SV_Target" 0 : f32
    hlslres.entry_point pixel @main inputs [@depth] outputs [@color]
    func.func @main() {
      %depth = hlslres.input.load @depth : f32
      %slope = hlslres.derivative x %depth : f32
      hlslres.output.store %slope, @color : f32
      %hidden = hlslres.spec_constant id 0 default false
      hlslres.discard %hidden
      %lane = hlslres.system_value lane_index : i32
      %position = hlslres.target_sample_position %lane
      return
    }
  }
}
