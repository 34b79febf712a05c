"""Compiles a shader, launches it on an array, and checks the result."""
import hlslres
import numpy as np

shader = hlslres.compile("""RWStructuredBuffer<float> Data; float Scale;
[numthreads(64, 1, 1)] void main(uint i : SV_DispatchThreadID) { Data[i] *= Data[i] * Scale; }""")
data = np.arange(256, dtype=np.float32)
shader.launch(groups=4, Data=data, Scale=0.5)
np.testing.assert_array_equal(data, np.arange(256) ** 2 / 2)
print(data[:4])
