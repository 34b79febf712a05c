// Clang takes only `uint` for a thread's ids. The driver misspells the semantic
// of any other type, which makes it an input of the stage.

#include "Import/Prepare/Operations.h"
#include "Import/Steps.h"
#include "Signatures.h"

#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"

namespace llvm::hlslres {

static Value *readThreadId(LoadInst *load, StringRef operation) {
  IRBuilder<> builder(load);
  auto readAxis = [&](unsigned axis) {
    return builder.CreateTrunc(createOperation(builder, operation,
                                               builder.getInt32Ty(),
                                               builder.getInt32(axis)),
                               load->getType()->getScalarType());
  };
  auto *vector = dyn_cast<FixedVectorType>(load->getType());
  if (!vector)
    return readAxis(0);
  Value *axes = PoisonValue::get(vector);
  for (unsigned axis : seq(vector->getNumElements()))
    axes = builder.CreateInsertElement(axes, readAxis(axis), axis);
  return axes;
}

static bool holdsThreadId(Type *type) {
  auto *vector = dyn_cast<FixedVectorType>(type);
  return (type->isIntOrIntVectorTy(16) || type->isIntOrIntVectorTy(32)) &&
         (!vector || vector->getNumElements() <= 3);
}

Error restoreThreadIds(Module &module) {
  for (GlobalVariable &input : make_early_inc_range(module.globals())) {
    // Clang appends the semantic's index, and LLVM ".1" to a name in use.
    StringRef semantic = input.getName().split('.').first;
    if (!semantic.consume_front("_V_") || input.getAddressSpace() != inputSpace)
      continue;
    auto [name, index] = mlir::hlslres::splitSemantic(semantic);
    const auto *info = mlir::hlslres::findSemantic(("SV_" + name).str());
    if (!info || !info->systemValue || info->maxColumns != 3 || index != 0)
      continue;
    using mlir::hlslres::SystemValue;
    StringRef operation =
        info->systemValue == SystemValue::DispatchThreadId ? "thread.id"
        : info->systemValue == SystemValue::GroupId        ? "group.id"
                                                    : "thread.id.in.group";
    for (User *user : make_early_inc_range(input.users())) {
      auto *load = dyn_cast<LoadInst>(user);
      if (!load)
        continue;
      if (!holdsThreadId(load->getType()))
        return errorAt(getPosition(*load->getFunction()),
                       "'SV_" + name +
                           "' must be up to three integers of 16 or 32 bits");
      load->replaceAllUsesWith(readThreadId(load, operation));
      load->eraseFromParent();
    }
    if (input.use_empty())
      input.eraseFromParent();
  }
  return Error::success();
}

} // namespace llvm::hlslres
