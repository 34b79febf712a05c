// Refuses the `vk::` attributes that would change a shader for Vulkan, and that
// nothing implements. On what the shader does not use they do no harm.

#include "Import/Translate/ModuleImporter.h"

#include "Import/Memory/Address.h"
#include "Import/Prepare/Operations.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

namespace mlir::hlslres::importer {

/// Whether the handle, or its counter's, does more than pass through variables.
static bool isHandleUsed(llvm::CallInst &handle) {
  llvm::SmallSetVector<llvm::Value *, 8> holders;
  holders.insert(&handle);
  for (size_t next = 0; next < holders.size(); ++next) {
    for (llvm::User *user : holders[next]->users()) {
      if (auto *store = dyn_cast<llvm::StoreInst>(user))
        holders.insert(
            ir::decompose(store->getPointerOperand(), store->getDataLayout())
                .root);
      else if (isa<llvm::LoadInst, llvm::GEPOperator>(user) ||
               ir::getOperationName(user).starts_with("resource.counterhandle"))
        holders.insert(user);
      else
        return true;
    }
  }
  return false;
}

LogicalResult ModuleImporter::checkVulkanAttributes() {
  if (!source || !source->isForVulkan)
    return success();
  auto refuse = [&](const ir::WrittenWord &word) {
    return emitError(getLocation(word.position, output.getLoc()));
  };
  auto check = [&](std::optional<ir::WrittenWord> name) -> LogicalResult {
    if (name)
      return refuse(*name) << "'vk::" << name->text << "' is not supported";
    return success();
  };
  for (llvm::GlobalVariable &global : input.globals())
    if (failed(check(stageElements.lookup(&global).unsupportedAttribute)))
      return failure();

  // Constants are read through globals, and not through a handle.
  for (const ir::Declaration *buffer : declarations.sorted) {
    auto isRead = [](const llvm::GlobalVariable *global) {
      return global && global->isConstantUsed();
    };
    if (buffer->written &&
        (buffer->handleType ? llvm::any_of(buffer->members, isRead)
                            : isRead(buffer->global)) &&
        failed(check(buffer->written->unsupportedAttribute)))
      return failure();
  }

  for (llvm::Function *function : functions) {
    if (const auto *own = source->lookup((function->getName() + "(0)").str());
        own && failed(check(own->unsupportedAttribute)))
      return failure();
    for (llvm::Instruction &instruction : llvm::instructions(*function)) {
      if (!ir::Declarations::isHandleCall(&instruction))
        continue;
      auto &handle = cast<llvm::CallInst>(instruction);
      const ir::Declaration *resource = declarations.lookup(handle);
      const ir::WrittenDeclaration *written =
          resource ? resource->written : nullptr;
      if (written && written->unsupportedAttribute && isHandleUsed(handle))
        return check(written->unsupportedAttribute);
    }
  }
  return success();
}

} // namespace mlir::hlslres::importer
