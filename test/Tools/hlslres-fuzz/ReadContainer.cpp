// The target that reads a container, a PDB or what -Fre holds, as
// libdxcompiler and -dumpbin do.

#include "../../DXCompiler/PrintReflection.h"
#include "DXCompiler/Reflection/Reflection.h"
#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Target/DXIL/ContainerParts.h"
#include "Targets.h"

#include <sstream>

using namespace mlir;
using namespace mlir::hlslres;

template <typename Interface>
static void reflectAs(StringRef bytes,
                      void (*print)(Interface &, std::ostream &)) {
  void *object = nullptr;
  if (dxc::isFailure(dxc::reflect(bytes, Interface::id, &object)))
    return require(!object, "a failure gives no reflection");
  std::ostringstream unwanted;
  print(*dxc::Ref(static_cast<Interface *>(object)).get(), unwanted);
}

/// As -setrootsignature reads it.
static void decodeRootSignature(const std::string &part) {
  SmallVector<int32_t> words(part.size() / sizeof(int32_t));
  std::memcpy(words.data(), part.data(), words.size_in_bytes());
  MLIRContext &context = getContext();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  if (auto signature =
          RootSignature::read(words, UnknownLoc::get(&context), "");
      succeeded(signature))
    signature->print(llvm::nulls());
}

void readContainer(StringRef bytes) {
  reflectAs(bytes, printShader);
  reflectAs(bytes, printLibrary);
  std::optional<ContainerParts> parts =
      expectedToOptional(ContainerParts::parse(bytes));
  const std::string *signature =
      parts ? parts->find(part_names::rootSignature) : nullptr;
  if (signature)
    decodeRootSignature(*signature);
  // Without a listing, which a process of its own makes.
  if (parts || isPDB(bytes))
    runJob(bytes, {"input", "--driver-mode=dxc", "-dumpbin", "-Fo", "out",
                   "-Fre", "reflection", "-Fsh", "hash", "-Fd", "pdb/"});
}
