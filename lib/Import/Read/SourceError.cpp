// Finds the source's places and names in LLVM IR.

#include "SourceError.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {

char SourceError::ID;

/// Whether it is a method of a resource class. Clang gives those of its own
/// classes the line of some use.
static bool isBuiltIn(const DISubprogram *function) {
  auto *owner = dyn_cast_if_present<DICompositeType>(
      function ? function->getScope() : nullptr);
  return owner && owner->getLine() == 0;
}

SourcePosition getPosition(const DILocation *location) {
  for (; location; location = location->getInlinedAt())
    if (location->getLine() &&
        !isBuiltIn(location->getScope()->getSubprogram()))
      return {location->getFilename(), location->getLine(),
              location->getColumn()};
  return {};
}

SourcePosition getPosition(const Instruction &instruction) {
  unsigned patience = 64;
  for (const Instruction *at = &instruction; at && patience--;
       at = at->getNextNode())
    if (SourcePosition position = getPosition(at->getDebugLoc().get());
        position.line)
      return position;
  return {};
}

SourcePosition getPosition(const Function &function) {
  if (const DISubprogram *subprogram = function.getSubprogram())
    return {subprogram->getFilename(), subprogram->getLine(), 1};
  // Clang wraps the shader's own function in an entry point without a place.
  for (const Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      if (const Function *callee = call->getCalledFunction();
          callee && callee->getSubprogram() &&
          callee->getSubprogram()->getName() == function.getName())
        return getPosition(*callee);
  return function.empty() ? SourcePosition()
                          : getPosition(function.front().front());
}

std::string getSourceName(const GlobalValue &value) {
  // The demangler recurses once per character at worst.
  constexpr size_t maxMangledLength = 1024;
  StringRef name = value.getName();
  if (!name.starts_with("_Z") || name.size() > maxMangledLength)
    return name.str();
  char *plain = itaniumDemangle(name, /*ParseParams=*/false);
  std::string result = plain ? plain : name.str();
  std::free(plain);
  return result;
}

std::string describe(const Type *type) {
  std::string text;
  raw_string_ostream stream(text);
  type->print(stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  return text;
}

} // namespace llvm::hlslres
