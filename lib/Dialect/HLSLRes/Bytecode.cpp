// The version that bytecode carries, and the operations whose attributes depend
// on it. docs/compatibility.md says when it grows.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Bytecode/BytecodeImplementation.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

constexpr uint64_t currentVersion = 2;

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

struct FieldReader {
  template <typename... Attrs>
  void required(Attrs &...fields) {
    ((isRead = isRead && succeeded(reader.readAttribute(fields))), ...);
  }
  template <typename... Attrs>
  void optional(Attrs &...fields) {
    ((isRead = isRead && succeeded(reader.readOptionalAttribute(fields))), ...);
  }
  bool hasVersion(uint64_t number) const {
    auto version = reader.getDialectVersion<HLSLResDialect>();
    return succeeded(version) &&
           static_cast<const Version *>(*version)->number >= number;
  }

  DialectBytecodeReader &reader;
  bool isRead = true;
};

struct FieldWriter {
  template <typename... Attrs>
  void required(Attrs... fields) {
    (writer.writeAttribute(fields), ...);
  }
  template <typename... Attrs>
  void optional(Attrs... fields) {
    (writer.writeOptionalAttribute(fields), ...);
  }
  static bool hasVersion(uint64_t) { return true; }

  DialectBytecodeWriter &writer;
};

} // namespace

void HLSLResDialect::registerBytecodeVersion() { addInterfaces<Versioning>(); }

// Version 1 has the fields sorted by name. Later ones follow, version by
// version.

template <typename Coder>
static void code(Coder &coder, ResourceOp::Properties &op) {
  coder.optional(op.counter_mention, op.counter_order, op.d3d12, op.order,
                 op.range, op.role, op.source_name, op.source_register);
  coder.required(op.sym_name, op.type);
  coder.optional(op.unused, op.vk_binding, op.vk_counter_binding, op.vulkan,
                 op.vulkan_counter);
  if (coder.hasVersion(2))
    coder.optional(op.scalar, op.attachment);
}

template <typename Coder>
static void code(Coder &coder, EntryPointOp::Properties &op) {
  coder.optional(op.early_depth_stencil);
  coder.required(op.function);
  coder.optional(op.inputs, op.maximal_reconvergence, op.outputs,
                 op.root_signature);
  coder.required(op.stage);
  coder.optional(op.threads, op.wave_size);
  if (coder.hasVersion(2))
    coder.optional(op.state, op.modes);
}

template <typename Coder>
static void code(Coder &coder, StageVariableOp::Properties &op) {
  coder.optional(op.interpolation, op.is_signed, op.location);
  coder.required(op.semantic_index, op.semantic_name, op.sym_name, op.type);
  if (coder.hasVersion(2))
    coder.optional(op.scalar, op.rate, op.stream, op.indices, op.blend_index);
}

template <typename OpT>
static LogicalResult readFields(DialectBytecodeReader &reader,
                                OperationState &state) {
  FieldReader coder{reader};
  code(coder, state.getOrAddProperties<typename OpT::Properties>());
  return success(coder.isRead);
}

template <typename OpT>
static void writeFields(DialectBytecodeWriter &writer, OpT op) {
  FieldWriter coder{writer};
  code(coder, op.getProperties());
}

LogicalResult ResourceOp::readProperties(DialectBytecodeReader &reader,
                                         OperationState &state) {
  return readFields<ResourceOp>(reader, state);
}

void ResourceOp::writeProperties(DialectBytecodeWriter &writer) {
  writeFields(writer, *this);
}

LogicalResult EntryPointOp::readProperties(DialectBytecodeReader &reader,
                                           OperationState &state) {
  return readFields<EntryPointOp>(reader, state);
}

void EntryPointOp::writeProperties(DialectBytecodeWriter &writer) {
  writeFields(writer, *this);
}

LogicalResult StageVariableOp::readProperties(DialectBytecodeReader &reader,
                                              OperationState &state) {
  return readFields<StageVariableOp>(reader, state);
}

void StageVariableOp::writeProperties(DialectBytecodeWriter &writer) {
  writeFields(writer, *this);
}
