// Turns a gpu.func into a function, and a kernel's arguments into resources.

#include "Patterns.h"
#include "WholeVectors.h"

#include "HLSLRes/Dialect/HLSLRes/KernelArgument.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

static bool fitsBuffer(Type type) {
  unsigned lanes = getNumParts(type);
  return hlslres::detail::isNumeric(type) && lanes != 1 && lanes <= 4 &&
         llvm::is_contained({16u, 32u, 64u},
                            getElementTypeOrSelf(type).getIntOrFloatBitWidth());
}

/// The host cannot fill the memory of a group or a thread, and a buffer in its
/// place would be shared by all of them.
static std::optional<MemorySpace> getScratchSpace(MemRefType type) {
  return type.getMemorySpace() ? getSpace(type) : std::nullopt;
}

/// gpu-decompose-memrefs passes only the base of a memref, which has no rank.
static bool showsItsSize(Value scratch) {
  auto type = cast<MemRefType>(scratch.getType());
  return type.hasStaticShape() && type.getLayout().isIdentity() &&
         (type.getRank() > 0 || !MemRefUses(scratch).isReinterpreted);
}

static bool canPass(Value argument) {
  auto memref = dyn_cast<MemRefType>(argument.getType());
  if (!memref)
    return isa<ResourceType>(argument.getType()) ||
           fitsBuffer(getStoredType(argument.getType()));
  if (getScratchSpace(memref))
    return showsItsSize(argument);
  // The two APIs disagree on the stride of three lanes.
  Type element = memref.getElementType();
  return memref.isStrided() && getNumParts(element) != 3 &&
         (element.isIndex() || element.isSignlessInteger(1) ||
          element.isSignlessInteger(8) || fitsBuffer(element));
}

namespace {

/// Builds the entry block that gives a kernel's body its arguments.
class Interface {
public:
  Interface(gpu::GPUFuncOp kernel, func::FuncOp function,
            PatternRewriter &rewriter)
      : kernel(kernel), rewriter(rewriter), inside(kernel.getLoc(), rewriter),
        outside(kernel.getLoc(), rewriter) {
    inside.setInsertionPointToStart(&function.front());
    outside.setInsertionPoint(function);
  }

  Value pass(BlockArgument argument) {
    std::string name = "arg" + std::to_string(argument.getArgNumber());
    auto type = dyn_cast<MemRefType>(argument.getType());
    auto abi = kernel.getArgAttrOfType<spirv::InterfaceVarABIAttr>(
        argument.getArgNumber(), spirv::getInterfaceVarABIAttrName());
    if (auto handle = dyn_cast<ResourceType>(argument.getType()))
      return declare(name, handle, abi);
    if (!type)
      return abi ? passInOwnBuffer(name, argument.getType(), abi)
                 : addConstant(name, argument.getType());
    if (std::optional<MemorySpace> space = getScratchSpace(type))
      return reserve(argument, *space);

    auto getPart = [&](int64_t known, const Twine &part) {
      return ShapedType::isStatic(known)
                 ? createIndex(inside, known)
                 : addConstant(name + "_" + part, inside.getIndexType());
    };
    SmallVector<Value> sizes;
    for (auto [dimension, size] : llvm::enumerate(type.getShape()))
      sizes.push_back(getPart(size, "size" + Twine(dimension)));
    MemRefUses uses(argument);
    Type cell = uses.getCellType(type.getElementType());
    if (unsigned lanes = uses.isViewed ? 1 : chooseLanesOfCells(argument);
        lanes > 1)
      cell = VectorType::get(lanes, cell);
    Value buffer = declare(
        name,
        StructuredBufferType::get(type.getContext(), cell,
                                  uses.isWritten ? ResourceFlags::Writable
                                                 : ResourceFlags::None),
        abi);
    View view = View::packed(inside, buffer, sizes);
    if (!type.getLayout().isIdentity()) {
      auto [strides, offset] = type.getStridesAndOffset();
      for (auto [dimension, stride] : llvm::enumerate(strides))
        view.strides[dimension] = getPart(stride, "stride" + Twine(dimension));
      view.offset = getPart(offset, "offset");
    }
    return view.toMemRef(inside, type);
  }

  Value reserve(BlockArgument memory, MemorySpace space) {
    if (Value memref = allocate(inside, memory, space))
      return memref;
    // What is left of it is reported with the other unconverted values.
    return UnrealizedConversionCastOp::create(inside, memory.getType(),
                                              ValueRange())
        .getResult(0);
  }

  void replaceDimensions() {
    Value grid;
    kernel.walk([&](Operation *op) {
      if (auto size = dyn_cast<gpu::BlockDimOp>(op)) {
        rewriter.replaceOp(
            op, createIndex(
                    inside,
                    (*kernel.getKnownBlockSize())[int(size.getDimension())]));
      } else if (auto count = dyn_cast<gpu::GridDimOp>(op)) {
        int axis = int(count.getDimension());
        if (auto known = kernel.getKnownGridSize())
          return rewriter.replaceOp(op, createIndex(inside, (*known)[axis]));
        if (!grid)
          grid =
              addConstant("grid_size", VectorType::get(3, inside.getI32Type()));
        rewriter.replaceOp(
            op,
            castInteger(inside, vector::ExtractOp::create(inside, grid, axis),
                        inside.getIndexType()));
      }
    });
  }

  /// The buffer's type is known only now, after its loads have been asked for.
  void declareConstants() {
    if (members.empty())
      return;
    MLIRContext *context = kernel.getContext();
    inside.setInsertionPoint(placeholders.front());
    Value buffer =
        declare("constants",
                ConstantBufferType::get(
                    context,
                    StructType::get(context, inside.getStringAttr("Constants"),
                                    members),
                    ResourceFlags::None));
    SmallVector<Value> values;
    for (auto [index, member] : llvm::enumerate(members))
      values.push_back(BufferLoadOp::create(
          inside, member.type, buffer,
          ArrayRef<OpFoldResult>{inside.getIndexAttr(index)}));
    for (auto [placeholder, value] : llvm::zip_equal(placeholders, values))
      rewriter.replaceOp(placeholder, value);
  }

private:
  Value declare(StringRef name, ResourceType type,
                spirv::InterfaceVarABIAttr abi = {}) {
    auto resource = ResourceOp::create(
        outside, getFreeName(kernel, kernel.getName() + "_" + name), type);
    resource->setDiscardableAttr(argumentOfAttrName, kernel.getNameAttr());
    if (abi)
      resource.setVkBindingAttr(BindingAttr::get(
          type.getContext(), abi.getBinding(), abi.getDescriptorSet()));
    return HandleFromImplicitBindingOp::create(inside, resource);
  }

  Value passInOwnBuffer(StringRef name, Type type,
                        spirv::InterfaceVarABIAttr abi) {
    MLIRContext *context = type.getContext();
    Type stored = getStoredType(type);
    ResourceType buffer =
        StructuredBufferType::get(context, stored, ResourceFlags::None);
    if (abi.getStorageClass() == spirv::StorageClass::Uniform)
      buffer = ConstantBufferType::get(
          context,
          StructType::get(context, inside.getStringAttr("Argument"),
                          Member{inside.getStringAttr(name), stored}),
          ResourceFlags::None);
    return castInteger(
        inside,
        BufferLoadOp::create(inside, stored, declare(name, buffer, abi),
                             ArrayRef<OpFoldResult>{inside.getIndexAttr(0)}),
        type);
  }

  Value addConstant(const Twine &name, Type type) {
    members.push_back({inside.getStringAttr(name), getStoredType(type)});
    placeholders.push_back(UnrealizedConversionCastOp::create(
        inside, members.back().type, ValueRange()));
    return castInteger(inside, placeholders.back()->getResult(0), type);
  }

  gpu::GPUFuncOp kernel;
  PatternRewriter &rewriter;
  ImplicitLocOpBuilder inside, outside;
  SmallVector<Member> members;
  SmallVector<Operation *> placeholders;
};

struct ConvertFunction : OpRewritePattern<gpu::GPUFuncOp> {
  explicit ConvertFunction(MLIRContext *context) : OpRewritePattern(context) {
    setDebugName("gpu-function");
  }

  LogicalResult matchAndRewrite(gpu::GPUFuncOp op,
                                PatternRewriter &rewriter) const override {
    if (op.isKernel() &&
        (!op.getKnownBlockSize() || !isa<ModuleOp>(op->getParentOp()) ||
         !llvm::all_of(op.getArguments().take_front(op.getNumArguments()),
                       canPass)))
      return rewriter.notifyMatchFailure(op, "its interface cannot be built");

    auto function =
        func::FuncOp::create(rewriter, op.getLoc(), op.getName(),
                             op.isKernel() ? rewriter.getFunctionType({}, {})
                                           : op.getFunctionType());
    Block *entry = function.addEntryBlock();
    Interface interface(op, function, rewriter);
    SmallVector<Value> arguments(entry->getArguments());
    if (op.isKernel()) {
      for (unsigned index : llvm::seq(op.getNumArguments()))
        arguments.push_back(interface.pass(op.getArgument(index)));
      interface.replaceDimensions();
      auto entryPoint = EntryPointOp::create(rewriter, op.getLoc(),
                                             Stage::Compute, op.getName());
      entryPoint.setThreads(op.getKnownBlockSize());
      if (spirv::EntryPointABIAttr abi = spirv::lookupEntryPointABI(op);
          abi && abi.getSubgroupSize())
        entryPoint.setWaveSize(ArrayRef<int32_t>(*abi.getSubgroupSize()));
    } else {
      function.setPrivate();
    }

    for (BlockArgument memory :
         op.front().getArguments().drop_front(op.getNumArguments()))
      arguments.push_back(interface.reserve(
          memory, memory.getArgNumber() < op.getFirstPrivateAttributionIndex()
                      ? MemorySpace::Groupshared
                      : MemorySpace::Local));

    Block *body = &op.front();
    rewriter.inlineRegionBefore(op.getBody(), function.getBody(),
                                function.end());
    rewriter.mergeBlocks(body, entry, arguments);
    interface.declareConstants();
    function.walk([&](gpu::ReturnOp exit) {
      rewriter.setInsertionPoint(exit);
      rewriter.replaceOpWithNewOp<func::ReturnOp>(exit, exit.getOperands());
    });
    rewriter.eraseOp(op);
    return success();
  }
};

} // namespace

void from_gpu::populateKernelPatterns(RewritePatternSet &patterns) {
  patterns.add<ConvertFunction>(patterns.getContext());
}
