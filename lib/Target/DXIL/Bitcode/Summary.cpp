// The comments at the head of the assembly.

#include "Target/DXIL/Shader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::hlslres::dxil {

/// Keeps a name on its comment's line.
static std::string escape(StringRef name) {
  std::string escaped;
  llvm::raw_string_ostream os(escaped);
  llvm::printEscapedString(name, os);
  return escaped;
}

static std::string spellMask(SignatureElementAttr element, uint32_t mask) {
  mask <<= std::max(element.getStartColumn(), 0);
  std::string letters = "xyzw";
  for (auto [column, letter] : llvm::enumerate(letters))
    if (!(mask >> column & 1))
      letter = '-';
  return letters;
}

static void printSignature(StringRef title, const Signature &signature,
                           raw_ostream &os) {
  if (signature.empty())
    return;
  constexpr const char *format =
      "; {0,-26} {1,5} {2,8} {3,-4} {4,-4} {5,-4} {6}\n";
  os << ";\n"
     << llvm::formatv(format, title, "Index", "Register", "Mask", "Used",
                      "Type", "Interpolation");
  for (SignatureElementAttr element : signature)
    for (uint32_t row = 0; row < element.getRows(); ++row)
      os << llvm::formatv(
          format, escape(getSemanticName(element)), element.getRowIndex(row),
          takesRegister(element) ? llvm::utostr(element.getStartRow() + row)
                                 : "-",
          spellMask(element, (1 << element.getColumns()) - 1),
          spellMask(element, element.getUsed()),
          stringifyComponentType(element.getComponentType()),
          stringifyInterpolationMode(element.getInterpolation()));
}

static void printBindings(const Shader &shader, raw_ostream &os) {
  if (llvm::all_of(shader.resources, [](auto &list) { return list.empty(); }))
    return;
  constexpr const char *format = "; {0,-26} {1,-16} {2,8} {3,5} {4,9}\n";
  os << ";\n"
     << llvm::formatv(format, "Resource", "Kind", "Register", "Space", "Count");
  for (auto [letter, list] : llvm::zip(StringRef("tubs"), shader.resources))
    for (ResourceOp resource : list)
      os << llvm::formatv(format, escape(resource.getResourceName()),
                          stringifyResourceKind(resource.getKind()),
                          resource.getLowerBound() == ResourceOp::unbound
                              ? "unbound"
                              : letter + llvm::utostr(resource.getLowerBound()),
                          resource.getSpace(),
                          resource.getRange() == ResourceOp::unbounded
                              ? "unbounded"
                              : llvm::utostr(resource.getRange()));
}

void printSummary(const Shader &shader, raw_ostream &os) {
  os << "; " << stringifyShaderKind(shader.getStage());
  if (!shader.isLibrary)
    os << " shader " << escape(getLinkName(shader.functions.front()));
  os << ", shader model 6." << shader.shaderModel << ", validator 1."
     << shader.validator << '\n'
     << "; Flags: " << stringifyShaderFlags(shader.flags) << '\n';
  for (const Entry &entry : shader.entries) {
    if (shader.isLibrary)
      os << ";\n; " << stringifyShaderKind(entry.stage) << " shader "
         << escape(LLVM::LLVMFuncOp(entry.function).getName()) << '\n';
    const auto &[inputs, outputs, patch] = entry.signatures;
    printSignature("Input", inputs, os);
    printSignature("Output", outputs, os);
    printSignature(entry.stage == ShaderKind::Mesh ? "Primitive" : "Patch",
                   patch, os);
  }
  printBindings(shader, os);
  os << '\n';
}

} // namespace mlir::hlslres::dxil
