// A discarded pixel writes nothing, and still serves its neighbours.
// RUN: %{run-both} --draw

!Mips = !hlslres.texture<Texture2D, f32>
hlslres.resource @Mips : !Mips register <0>
hlslres.resource @Point : !hlslres.sampler register <1>
hlslres.stage_variable @corner "POSITION" 0 : vector<4xf32>
hlslres.stage_variable @position "SV_Position" 0 : vector<4xf32>
hlslres.stage_variable @slopes "SV_Target" 0 : vector<2xf32>
hlslres.stage_variable @levels "SV_Target" 1 : vector<4xf32>
hlslres.entry_point vertex @vertexMain inputs [@corner] outputs [@position]
hlslres.entry_point pixel @pixelMain inputs [@position] outputs [@slopes, @levels]

func.func @vertexMain() {
  %corner = hlslres.input.load @corner : vector<4xf32>
  hlslres.output.store %corner, @position : vector<4xf32>
  return
}

func.func @pixelMain() {
  %mips = hlslres.handle_from_binding @Mips : !Mips
  %point = hlslres.handle_from_binding @Point : !hlslres.sampler
  %position = hlslres.input.load @position : vector<4xf32>
  %x = vector.extract %position[0] : f32 from vector<4xf32>
  %y = vector.extract %position[1] : f32 from vector<4xf32>
  %one = arith.constant 1.0 : f32
  %product = arith.mulf %x, %y : f32
  %first = arith.cmpf olt, %product, %one : f32
  %diagonal = arith.cmpf oeq, %x, %y : f32
  %corner = arith.andi %first, %diagonal : i1
  hlslres.discard %corner

  %ddx = hlslres.derivative x fine %product : f32
  %ddy = hlslres.derivative y fine %product : f32
  %slopes = vector.from_elements %ddx, %ddy : vector<2xf32>
  hlslres.output.store %slopes, @slopes : vector<2xf32>

  // Two texels to a pixel.
  %xy = vector.from_elements %x, %y : vector<2xf32>
  %half = arith.constant dense<0.5> : vector<2xf32>
  %uv = arith.mulf %xy, %half : vector<2xf32>
  %far = arith.addf %xy, %xy : vector<2xf32>
  %plain = hlslres.texture.sample %mips, %point[%uv : vector<2xf32>]
      : !Mips, !hlslres.sampler -> f32
  %biased = hlslres.texture.sample %mips, %point[%uv : vector<2xf32>] bias %one
      : !Mips, !hlslres.sampler -> f32
  %lod = hlslres.texture.calculate_lod %mips, %point[%uv : vector<2xf32>]
      : !Mips, !hlslres.sampler
  %beyond = hlslres.texture.calculate_lod %mips, %point[%far : vector<2xf32>] unclamped
      : !Mips, !hlslres.sampler
  %levels = vector.from_elements %plain, %biased, %lod, %beyond : vector<4xf32>
  hlslres.output.store %levels, @levels : vector<4xf32>
  return
}

// JOB: draw 3
// JOB: VertexBuffer Corner format=f32x4 : -1 1 0 1  3 1 0 1  -1 -3 0 1
// JOB: Texture2D Mips t0 format=f32 size=4x4 mips=3 : 10*16 11*4 12
// JOB: Sampler Point s1
// JOB: RenderTarget Slopes location=0 format=f32x2 size=2x2
// JOB: RenderTarget Levels location=1 format=f32x4 size=2x2
// JOB: expect Slopes : f32 0 0  0.5 1.5  1.5 0.5  1.5 1.5
// JOB: expect Levels tolerance=0.01 : f32 0*4  11 12 1 3  11 12 1 3  11 12 1 3
