// The driver hides `row_major` from clang. The importer restores it in a
// declaration's type, but a template's argument has no declaration.

#include "Import/Prepare/Operations.h"
#include "Import/Read/DebugTypes.h"
#include "Import/Steps.h"

namespace llvm::hlslres {

constexpr unsigned maxDimensions = 64;

static bool hasRowMajorMember(DebugType type, const SourceScan &source,
                              SmallPtrSetImpl<const DIDerivedType *> &seen) {
  for (unsigned depth = 0; depth < maxDimensions && type.isArray(); ++depth)
    type = type.getElement();
  return any_of(type.getMembers(), [&](const DIDerivedType *member) {
    if (!seen.insert(member).second)
      return false;
    const WrittenDeclaration *written =
        source.lookupMember(type.getQualifiedName(), *member);
    return (written && written->matrix && written->matrix->isRowMajor) ||
           hasRowMajorMember(member->getBaseType(), source, seen);
  });
}

Error checkRawMatrices(Module &module, const SourceScan &source) {
  if (!source.hasRowMajor)
    return Error::success();
  for (Function &function : module) {
    const DISubprogram *method = function.getSubprogram();
    if (!method || !method->getScope() ||
        !method->getScope()->getName().ends_with("ByteAddressBuffer") ||
        method->getTemplateParams().empty())
      continue;
    DebugType type(method->getTemplateParams()[0]->getType());
    SmallPtrSet<const DIDerivedType *, 8> seen;
    SmallVector<CallInst *> calls = getCalls(function);
    // An argument has lost its alias, but the method's name spells it.
    if (!calls.empty() && (method->getName().contains("<matrix<") ||
                           hasRowMajorMember(type, source, seen)))
      return errorAt(*calls.front(),
                     "'" + method->getName() +
                         "' of a byte-address buffer does not support "
                         "'row_major'; use the matrix's rows one by one");
  }
  return Error::success();
}

} // namespace llvm::hlslres
