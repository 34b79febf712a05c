"""Differences that hlslres-twin cannot explain by itself. The causes are model-labelled, from the source and both outputs."""
import re

from rows import Row

# The targets, the names of the files, and the cause.
KNOWN = [
    ("dxil spirv", r"cf\.discard\.to-demote|vk\.1p3\.discard\.to-demote|cs\.groupshared\.function-param|raytracingreflections/raygen",
     "the shader reads a variable that it never wrote, and DXC has chosen a value"),
    ("dxil spirv", "indexableinput[34]", "the data index past an array inside an input"),
    ("dxil spirv", "matOps", "the data make the shader divide an integer by zero"),
    ("dxil spirv", "function_overload_ints|minprec4|unsignedShortHandMatrixVector|volumetricLight_DirectionalPS",
     "the data pass the range of a minimum-precision type, which we compute in 32 bits"),
    ("dxil spirv", "frac_literal", "DXC folds frac of a negative constant wrongly"),
    ("dxil spirv", "matFrexp", "DXC transposes the exponents that frexp gives for a matrix"),
    ("dxil spirv", "matrix/intrinsic2", "DXC reads a float1x1 from the start of its row of the constant buffer, not from where it lies"),
    ("dxil", "intrinsic3_(even|integer|odd|pow2)",
     "DXC's ProcessIsolineTessFactors gives the detail for the density too, and its pow2 partitioning gives 0"),
    ("spirv", "intrinsics.interlocked-methods.ps", "the shader reads variables that it never wrote"),
    ("spirv", "vector-or|load_type_shapes|byteaddressbuffer_load_store",
     "a bare matrix in a byte-address buffer goes by rows for Direct3D and by columns for Vulkan, as with DXC"),
    ("spirv", r"spirv\.builtin\.helper|spirv\.ext\.(allow-all-khr|cl\.allow)|type\.constant-buffer\.bindless",
     "an input is a vk::builtin, which Direct3D takes for an ordinary one"),
    ("spirv", r"spirv\.interface\.ps\.(hlsl|array)", "the run on Vulkan gives a pixel shader no clip distances"),
    ("spirv", "resource-in-cb3", "the targets name the elements of the array differently, so they get other data"),
    ("spirv", r"sm6_5\.multiprefix|wave/types", "the data give WaveMultiPrefix masks that do not partition the wave"),
    ("spirv", "offsets_gather|sampleInteger", "an offset is out of range, or an integer texture is filtered"),
    ("spirv", "FXAAPass2VDebugCS|template-checks_Mod", "threads race for one place"),
    ("spirv", r"AoRender[12]CS|POM_PS", "lavapipe's sampler picks another texel or level for an extreme coordinate or gradient"),
    ("spirv", r"fmodPs|cast/asuint\.hlsl|DependentTypeInObjectParam",
     "lavapipe drops the sign of a zero, flushes a denormal double, or rounds a texel to a half in its own way"),
    ("spirv", "val-wave-failures-ps", "lavapipe's prefix sum leaves out lanes of a pixel shader"),
    ("spirv", "get-attribute-at-vertex", "lavapipe has no barycentrics"),
    ("spirv", r"MeshletCull\.hlsl cs_6_8 PrintStatsCS", "lavapipe takes pow of two whole numbers for whole, and drops the round around it"),
    ("spirv", r"(radix_sortCS\.hlsl cs_6_0 FPS_Scatter|parallelsort_scatter_pass)", "the shader needs waves of 16 lanes, and lavapipe's have 8"),
]


def find_reason(row: Row, route: str) -> str | None:
    target = route.split(".")[0]
    return next((cause for targets, names, cause in KNOWN if target in targets.split() and re.search(rf"/({names})", str(row))), None)
