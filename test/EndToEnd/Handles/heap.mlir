// RUN: %{run-both} --model=6_6 --only=dxil

!In = !hlslres.structured_buffer<vector<2xi32>>
!Out = !hlslres.raw_buffer<writable>
hlslres.resource @Inputs : !In range unbounded role heap
hlslres.resource @Outputs : !Out range unbounded role heap
hlslres.entry_point compute @main threads [2, 1, 1]

func.func @main() {
  %index = hlslres.system_value group_index : i32
  %eight = arith.constant 8 : i32
  %in = hlslres.handle_from_implicit_binding @Inputs[%index] range unbounded non_uniform : !In
  %out = hlslres.handle_from_implicit_binding @Outputs[%eight] range unbounded : !Out
  %pair = hlslres.buffer.load %in[1] : !In -> vector<2xi32>
  %offset = arith.muli %index, %eight : i32
  hlslres.buffer.store %pair, %out[%offset] : vector<2xi32>, !Out
  return
}

// JOB: StructuredBuffer In[0] heap : 1 2 3 4
// JOB: StructuredBuffer In[1] heap : 5 6 7 8
// JOB: RWByteAddressBuffer Out[8] heap : 0*4
// JOB: expect Out[8] : 3 4 7 8
