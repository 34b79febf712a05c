// Finds the entry points, and what their attributes say about the module.

#include "Import/Steps.h"

namespace llvm::hlslres {

static bool couldBeEntryPoint(const Function &function) {
  return !function.isDeclaration() && function.hasExternalLinkage() &&
         function.use_empty() && function.arg_empty() &&
         function.getReturnType()->isVoidTy() &&
         !function.hasFnAttribute("hlsl.export") &&
         !function.getName().starts_with("_Z");
}

/// Only a library may call a function that another module defines.
static bool needsLinking(const Module &module) {
  return any_of(module, [](const Function &function) {
    return function.isDeclaration() && !function.isIntrinsic() &&
           !function.use_empty();
  });
}

static Function *findUnmarkedEntryPoint(Module &module, StringRef name) {
  if (!name.empty())
    return module.getFunction(name);
  const Triple &triple = module.getTargetTriple();
  bool hasStage = triple.isShaderStageEnvironment() &&
                  triple.getEnvironment() != Triple::Library;
  // Vulkan has no libraries, so there `main` cannot be an export.
  if (needsLinking(module) || (!hasStage && triple.isDXIL()))
    return nullptr;
  if (Function *main = module.getFunction("main"); main || !hasStage)
    return main;
  auto exported = make_filter_range(module, [](Function &function) {
    return !function.isDeclaration() && !function.hasLocalLinkage();
  });
  return hasSingleElement(exported) ? &*exported.begin() : nullptr;
}

bool hasEntryPoint(const Module &module) {
  return any_of(module, [](const Function &function) {
    return function.hasFnAttribute("hlsl.shader");
  });
}

static void markUnmarkedEntryPoint(Module &module, StringRef name) {
  Function *function =
      hasEntryPoint(module) ? nullptr : findUnmarkedEntryPoint(module, name);
  if (!function || !couldBeEntryPoint(*function))
    return;
  const Triple &triple = module.getTargetTriple();
  Triple::EnvironmentType stage = triple.getEnvironment();
  if (!triple.isShaderStageEnvironment() || stage == Triple::Library)
    stage = Triple::Compute;
  function->addFnAttr("hlsl.shader", Triple::getEnvironmentTypeName(stage));
}

void completeEntryPoints(Module &module, StringRef name) {
  markUnmarkedEntryPoint(module, name);
  for (Function &function : module)
    if (function.getFnAttribute("hlsl.shader").getValueAsString() ==
            "compute" &&
        !function.hasFnAttribute("hlsl.numthreads"))
      function.addFnAttr("hlsl.numthreads", "1,1,1");
}

Expected<bool> areEntryPointsOptNone(const Module &module, StringRef name) {
  if (const Function *chosen = module.getFunction(name);
      chosen && chosen->hasFnAttribute("hlsl.shader"))
    return chosen->hasOptNone();
  const Function *first = nullptr;
  for (const Function &function : module) {
    if (!function.hasFnAttribute("hlsl.shader"))
      continue;
    if (!first)
      first = &function;
    if (function.hasOptNone() != first->hasOptNone())
      return errorAt(getPosition(function),
                     "only one of the entry points '" + first->getName() +
                         "' and '" + function.getName() + "' is 'optnone'");
  }
  return first && first->hasOptNone();
}

} // namespace llvm::hlslres
