// Writes the reference page from the table.

#include "Builtin.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::frontend;

static StringRef describeScalars(const Builtin &builtin) {
  // In the order of `Scalars`.
  constexpr StringLiteral texts[] = {
      "any",      "numbers",       "`half`, `float`", "floats",
      "integers", "`int`, `uint`", "64-bit integers", "16 bits",
      "32 bits"};
  bool hasT =
      llvm::any_of(builtin.getSignature(nullptr).parameters,
                   [](const BuiltinParameter &p) { return p.base == "T"; });
  return hasT && builtin.lower ? texts[unsigned(builtin.scalars)] : "";
}

static std::string describeNeeds(const Builtin &builtin) {
  SmallVector<std::string> needs;
  if (builtin.minorModel != 0)
    needs.push_back("6." + std::to_string(builtin.minorModel));
  if (builtin.has(Traits::PixelOnly))
    needs.push_back("pixel");
  if (builtin.has(Traits::Derivative))
    needs.push_back("pixel, or compute from 6.6");
  return llvm::join(needs, "; ");
}

static std::string listObjects(const Builtin &builtin) {
  SmallVector<StringRef> names;
  for (const ObjectClass &object : getObjectClasses())
    if (builtin.isMethodOf && builtin.isMethodOf(object) &&
        !object.hasSampler && !object.has(ResourceFlags::RasterizerOrdered))
      names.push_back(object.name);
  return llvm::join(names, ", ");
}

void hlslres::printIntrinsics(raw_ostream &stream) {
  stream << R"(# Intrinsics and methods

In a signature, `T` is the scalar that the arguments have in common, `E` is the object's element and `S` its scalar, and `A` is any data,
which may be named as in `Load<float4>`. Parameters in brackets may be left out from the end.

| Suffix | Shape |
|---|---|
| `*` | The scalar, vector or matrix that the arguments have in common |
| `N` | The same, but no matrix |
| `C`, `D`, `L` | A lane for each of the texture's coordinates; dimensions; coordinates and mip level |

A texture's method has only the parameters that its kind can use: a cube or a writable texture has no `offset`, and only a multisampled one
has `sample`. A rasterizer-ordered view has the methods of its writable twin. A `vk::SampledTexture` has those of its texture, without
`sampler`. The needs are Direct3D's shader model and stage.
)";
  for (const BuiltinFamily &family : getBuiltinFamilies()) {
    stream << "\n## " << family.title
           << "\n\n| Name | Signature | `T` | Needs | Of "
              "|\n|---|---|---|---|---|\n";
    for (const Builtin &builtin : family.records)
      stream << "| `" << builtin.name << "` | `" << builtin.signature << "` | "
             << describeScalars(builtin) << " | " << describeNeeds(builtin)
             << " | " << listObjects(builtin) << " |\n";
  }
}
