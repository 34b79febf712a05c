// The version that bytecode carries. docs/compatibility.md says when it grows.

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "mlir/Bytecode/BytecodeImplementation.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

constexpr uint64_t currentVersion = 1;

struct Version : DialectVersion {
  uint64_t number = 0;
};

struct Versioning : BytecodeDialectInterface {
  explicit Versioning(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const final {
    writer.writeVarInt(currentVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const final {
    auto version = std::make_unique<Version>();
    if (failed(reader.readVarInt(version->number)))
      return nullptr;
    if (version->number == 0 || version->number > currentVersion) {
      reader.emitError("this bytecode has hlslres version ")
          << version->number << "; this release reads up to version "
          << currentVersion;
      return nullptr;
    }
    return version;
  }
};

} // namespace

void HLSLResDialect::registerBytecodeVersion() { addInterfaces<Versioning>(); }
