// One of each operation of a stage. A stage that needs others gets a module of its own.
!Task = !hlslres.struct<"Task" {size: f32}>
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
      %moved = hlslres.input.evaluate centroid @depth : f32
      %lane_index = hlslres.wave.lane_index
      hlslres.spirv.require capabilities [39]
      %is_helper = hlslres.is_helper_lane
      %lane = hlslres.system_value lane_index : i32
      %position = hlslres.target_sample_position %lane
      return
    }
  }

  module @geometry {
    hlslres.stage_variable @height "HEIGHT" 0 : f32 rate vertex
    hlslres.stage_variable @depth "DEPTH" 0 : f32
    hlslres.entry_point geometry @main inputs [@height] outputs [@depth] state <input = line, output = point, output_vertices = 1>
    func.func @main() {
      %one = arith.constant 1 : i32
      %height = hlslres.input.load_at @height at %one : f32
      hlslres.output.store %height, @depth : f32
      hlslres.stream.emit 0
      hlslres.stream.cut 0
      return
    }
  }

  module @hull {
    hlslres.stage_variable @height "HEIGHT" 0 : f32
    hlslres.stage_variable @edges "SV_TessFactor" 0 : !hlslres.array<2 x f32> rate patch
    hlslres.entry_point hull @main outputs [@height, @edges]
        state <input = line, output = line, input_vertices = 2, output_vertices = 2, partitioning = integer, patch_function = @patch>
    func.func @main() { return }
    func.func @patch() {
      %one = arith.constant 1 : i32
      %height = hlslres.output.load_at @height at %one : f32
      hlslres.output.store %height, @edges[%one] : f32
      return
    }
  }

  module @amplification {
    hlslres.entry_point amplification @main threads [1, 1, 1]
    func.func @main() {
      %one = arith.constant 1 : i32
      %task = hlslres.variable : !hlslres.ref<!Task>
      hlslres.mesh.dispatch %one, %one, %one, %task : !hlslres.ref<!Task>
      return
    }
  }

  module @mesh {
    hlslres.stage_variable @position "SV_Position" 0 : vector<4xf32> rate vertex
    hlslres.entry_point mesh @main threads [1, 1, 1] outputs [@position]
        state <output = line, output_vertices = 2, output_primitives = 1, payload = !Task>
    func.func @main() {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %ends = arith.constant dense<0> : vector<2xi32>
      %task = hlslres.incoming : !hlslres.ref<!Task, mesh_payload>
      %size = hlslres.load %task[0] : !hlslres.ref<!Task, mesh_payload> -> f32
      hlslres.mesh.set_counts %one, %one
      hlslres.output.store_at %size, @position lane 3 at %zero : f32
      hlslres.mesh.store_indices %ends at %zero : vector<2xi32>
      return
    }
  }
}
