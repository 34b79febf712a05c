// Packed varyings, each with its own interpolation, and two render targets.
// RUN: %{run-both} --draw

hlslres.stage_variable @corner "POSITION" 0 : vector<4xf32>
hlslres.stage_variable @vertex "SV_VertexID" 0 : i32
hlslres.stage_variable @position "SV_Position" 0 : vector<4xf32>
hlslres.stage_variable @curved "TEXCOORD" 0 : f32
hlslres.stage_variable @straight "TEXCOORD" 1 : f32 interpolation noperspective
hlslres.stage_variable @pair "TEXCOORD" 2 : vector<2xf32>
hlslres.stage_variable @label "LABEL" 0 : i32 interpolation nointerpolation
hlslres.stage_variable @front "SV_IsFrontFace" 0 : i1
hlslres.stage_variable @reals "SV_Target" 0 : vector<4xf32>
hlslres.stage_variable @wholes "SV_Target" 1 : vector<2xi32>
hlslres.entry_point vertex @vertexMain inputs [@corner, @vertex]
    outputs [@position, @curved, @straight, @pair, @label]
hlslres.entry_point pixel @pixelMain
    inputs [@position, @curved, @straight, @pair, @label, @front] outputs [@wholes, @reals]

func.func @vertexMain() {
  %corner = hlslres.input.load @corner : vector<4xf32>
  %vertex = hlslres.input.load @vertex : i32
  %one = arith.constant 1 : i32
  %odd = arith.andi %vertex, %one : i32
  %ramp = arith.uitofp %odd : i32 to f32
  %label = arith.addi %vertex, %one : i32
  %pair = arith.constant dense<[6.0, 7.0]> : vector<2xf32>
  hlslres.output.store %corner, @position : vector<4xf32>
  hlslres.output.store %ramp, @curved : f32
  hlslres.output.store %ramp, @straight : f32
  hlslres.output.store %pair, @pair : vector<2xf32>
  hlslres.output.store %label, @label : i32
  return
}

func.func @pixelMain() {
  %position = hlslres.input.load @position : vector<4xf32>
  %curved = hlslres.input.load @curved : f32
  %straight = hlslres.input.load @straight : f32
  %pair = hlslres.input.load @pair : vector<2xf32>
  %label = hlslres.input.load @label : i32
  %front = hlslres.input.load @front : i1
  %x = vector.extract %position[0] : f32 from vector<4xf32>
  %second = vector.extract %pair[1] : f32 from vector<2xf32>
  %side = arith.extui %front : i1 to i32
  %reals = vector.from_elements %x, %curved, %straight, %second : vector<4xf32>
  %wholes = vector.from_elements %label, %side : vector<2xi32>
  hlslres.output.store %reals, @reals : vector<4xf32>
  hlslres.output.store %wholes, @wholes : vector<2xi32>
  return
}

// JOB: draw 3
// JOB: VertexBuffer Corner format=f32x4 : -1 1 0 1  9 3 0 3  -1 -3 0 1
// JOB: RenderTarget Reals location=0 format=f32x4 size=2x1
// JOB: RenderTarget Wholes location=1 format=u32x2 size=2x1
// JOB: expect Reals tolerance=0.001 : f32 0.5 0.04545 0.125 7  1.5 0.16667 0.375 7
// JOB: expect Wholes : 1 1 1 1
