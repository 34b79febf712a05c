#include "KernelTable.h"

#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace json = llvm::json;

static int64_t getHostSize(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * getHostSize(vector.getElementType());
  if (type.isIndex())
    return sizeof(int64_t);
  return type.isIntOrFloat() ? llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)
                             : 0;
}

static FailureOr<json::Object> describeArgument(BlockArgument argument) {
  Type type = argument.getType();
  auto memref = dyn_cast<MemRefType>(type);
  auto vector = dyn_cast<VectorType>(memref ? memref.getElementType() : type);
  Type scalar = getElementTypeOrSelf(memref ? memref.getElementType() : type);
  if ((memref && scalar.isIndex()) || (vector && scalar.isInteger(1)))
    return emitError(argument.getLoc(), "the host and a kernel lay out ")
           << type << " differently; use 32-bit integers in its place";
  if (!memref)
    return json::Object{{"elementSize", getHostSize(scalar)},
                        {"lanes", vector ? vector.getNumElements() : 1},
                        {"isIndex", scalar.isIndex()}};
  int64_t size = getHostSize(memref.getElementType());
  json::Object description{{"rank", memref.getRank()}, {"elementSize", size}};
  if (memref.hasStaticShape() && memref.getLayout().isIdentity())
    description["staticSize"] = size * memref.getNumElements();
  return description;
}

LogicalResult KernelTable::add(gpu::GPUFuncOp kernel, StringRef binary,
                               StringRef reflection) {
  json::Array arguments;
  for (unsigned index : llvm::seq(kernel.getNumArguments())) {
    FailureOr<json::Object> argument =
        describeArgument(kernel.getArgument(index));
    if (failed(argument))
      return failure();
    arguments.push_back(std::move(*argument));
  }
  if (!json::isUTF8(kernel.getName()))
    return emitError(kernel.getLoc(), "the kernel's name is not UTF-8");
  entries.push_back(
      json::Object{{"name", kernel.getName().str()},
                   {"offset", binaries.size()},
                   {"size", binary.size()},
                   {"arguments", std::move(arguments)},
                   {"reflection", cantFail(json::parse(reflection))}});
  binaries += binary;
  return success();
}

SmallVector<char, 0> KernelTable::getObject() {
  SmallVector<char, 0> object;
  llvm::raw_svector_ostream stream(object);
  stream << json::Value(std::move(entries));
  // So that the binaries start at a word.
  stream.indent(3 - object.size() % 4) << '\0' << binaries;
  return object;
}

/// The binaries lie from `start` on.
static gpu::KernelTableAttr describeKernels(gpu::GPUModuleOp module,
                                            json::Array &table, size_t start) {
  Builder builder(module.getContext());
  SmallVector<gpu::KernelMetadataAttr> kernels;
  for (json::Value &value : table) {
    json::Object &entry = *value.getAsObject();
    std::string reflection = llvm::formatv("{0}", entry["reflection"]);
    kernels.push_back(gpu::KernelMetadataAttr::get(
        module.lookupSymbol<gpu::GPUFuncOp>(*entry.getString("name")),
        builder.getDictionaryAttr(
            {{"offset",
              builder.getI64IntegerAttr(start + *entry.getInteger("offset"))},
             {"reflection", builder.getStringAttr(reflection)},
             {"size", builder.getI64IntegerAttr(*entry.getInteger("size"))}})));
  }
  return gpu::KernelTableAttr::get(module.getContext(), kernels);
}

/// The version and the capabilities that the kernels of a Vulkan object need.
static spirv::TargetEnvAttr describeNeeds(MLIRContext *context,
                                          json::Array &table) {
  llvm::VersionTuple vulkan(1, 0);
  SetVector<spirv::Capability> capabilities;
  SetVector<spirv::Extension> extensions;
  for (json::Value &kernel : table) {
    json::Object &reflection = *kernel.getAsObject()->getObject("reflection");
    json::Object &needs = *reflection.getArray("entryPoints")
                               ->front()
                               .getAsObject()
                               ->getObject("vulkan");
    (void)vulkan.tryParse(*needs.getString("apiVersion"));
    for (json::Value &use : *needs.getArray("capabilities"))
      // The dialect has an older name for this one.
      capabilities.insert(
          spirv::symbolizeCapability(*use.getAsObject()->getString("name"))
              .value_or(spirv::Capability::StorageUniform16));
    for (json::Value &name : *needs.getArray("extensions"))
      if (auto known = spirv::symbolizeExtension(*name.getAsString()))
        extensions.insert(*known);
  }
  return spirv::TargetEnvAttr::get(
      spirv::VerCapExtAttr::get(spirv_ext::getSPIRVVersion(vulkan),
                                capabilities.getArrayRef(),
                                extensions.getArrayRef(), context),
      spirv::getDefaultResourceLimits(context), spirv::ClientAPI::Vulkan);
}

gpu::ObjectAttr hlslres::describeObject(TargetAttr target,
                                        gpu::GPUModuleOp module,
                                        StringRef object) {
  MLIRContext *context = module.getContext();
  StringRef text = object.split('\0').first;
  json::Value parsed = cantFail(json::parse(text));
  json::Array &table = *parsed.getAsArray();
  // Stock tools must be able to read a binary that they are to run.
  Attribute readable = target;
  if (target.getApi() == GraphicsAPI::Vulkan)
    readable = describeNeeds(context, table);
  return gpu::ObjectAttr::get(readable, gpu::CompilationTarget::Binary,
                              StringAttr::get(context, object),
                              /*properties=*/nullptr,
                              describeKernels(module, table, text.size() + 1));
}
