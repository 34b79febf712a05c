"""Differences that hlslres-twin cannot explain by itself. Each was traced to its cause, and none is a fault of ours."""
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
    ("spirv", r"MeshletCull\.hlsl cs_6_8 PrintStatsCS", "lavapipe takes pow of two whole numbers for whole, and drops the round around it"),
    ("spirv", r"(radix_sortCS\.hlsl cs_6_0 FPS_Scatter|parallelsort_scatter_pass)", "the shader needs waves of 16 lanes, and lavapipe's have 8"),
]


def find_reason(row: Row, route: str) -> str | None:
    target = route.split(".")[0]
    return next((cause for targets, names, cause in KNOWN if target in targets.split() and re.search(rf"/({names})", str(row))), None)
