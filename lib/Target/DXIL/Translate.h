// Makes a typed program of a shader.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_H

#include "Shader.h"
#include "Target/DXIL/Translate/Constants.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::hlslres::dxil {

/// The program of the reflection part has the types of buffers, and no code.
enum class Purpose { Code, Reflection };

/// In a library each resource is a global variable. A shader has only its type.
class ResourceSymbols {
public:
  ResourceSymbols(const Shader &shader, typed::Program &program,
                  Purpose purpose);

  const typed::Value *getGlobal(ResourceOp resource) const {
    return symbols.lookup(resource).global;
  }
  /// What the resource's record names.
  const typed::Value *getDescribed(ResourceOp resource);

private:
  struct Symbol {
    const typed::Type *described = nullptr;
    const typed::Value *global = nullptr;
  };
  typed::Program &program;
  DenseMap<Operation *, Symbol> symbols;
  llvm::StringSet<> names;
};

/// What the parts of a program share while it is made.
struct Translation {
  Translation(const Shader &shader, typed::Program &program, Purpose purpose)
      : shader(shader), purpose(purpose), program(program),
        constants(program, shader.isLibrary),
        resources(shader, program, purpose) {}

  const Shader &shader;
  Purpose purpose;
  typed::Program &program;
  ConstantTranslator constants;
  ResourceSymbols resources;
  /// By symbol.
  llvm::StringMap<typed::Function *> functions;
};

/// Adds the functions, with the globals and declarations that they use.
LogicalResult translateFunctions(Translation &translation);

/// Adds the named `!dx.*` metadata. The functions must be there.
LogicalResult translateMetadata(Translation &translation);

/// Does both, and sets the data layout.
LogicalResult translateProgram(const Shader &shader, typed::Program &program,
                               Purpose purpose = Purpose::Code);

/// Gathers the module's shader, and translates its code.
FailureOr<Shader> translateModule(ModuleOp module, typed::Program &program);

/// Adds `!dx.counters`, which counts the instructions of `code`.
void addCounters(const typed::Program &code, typed::Program &reflection);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_H
