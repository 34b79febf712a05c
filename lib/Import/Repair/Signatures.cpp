// Clang's entry function loads each input, calls the shader's own function and
// stores each output, all in the order of their declarations.

#include "Signatures.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {
namespace {

constexpr unsigned maxElements = 4096, maxSignatureDepth = 64;

void flatten(StageElement element, const WrittenDeclaration *written,
             const SourceScan *source, unsigned depth,
             SmallVectorImpl<StageElement> &elements) {
  if (!element.type || depth > maxSignatureDepth ||
      elements.size() > maxElements)
    return;
  if (written) {
    append_range(element.specifiers, written->specifiers);
    element.isRowMajor = written->matrix && written->matrix->isRowMajor;
    if (source->isForVulkan)
      element.vulkanBuiltIn = written->vulkanBuiltIn;
    if (written->unsupportedAttribute)
      element.unsupportedAttribute = written->unsupportedAttribute;
    element.location =
        written->vulkanLocation ? written->vulkanLocation : element.location;
  }
  if (!element.type.isStruct()) {
    elements.push_back(element);
    return;
  }
  DebugType whole = element.type;
  for (const DIDerivedType *member : whole.getMembers()) {
    element.type = member->getBaseType();
    size_t before = elements.size();
    flatten(element,
            source ? source->lookupMember(whole.getQualifiedName(), *member)
                   : nullptr,
            source, depth + 1, elements);
    if (element.location)
      *element.location += elements.size() - before;
  }
}

/// Returns the output that replaces the input which `load` reads a pointer
/// from.
GlobalVariable *makeOutput(LoadInst *load, CallInst *call,
                           const StageElement &element) {
  auto *operand = find(call->args(), load);
  if (operand == call->arg_end() || !load->hasOneUse() ||
      is_contained(element.specifiers, "inout"))
    return nullptr;
  Type *type = element.type.convert(load->getContext());
  if (!type)
    return nullptr;
  auto *input = cast<GlobalVariable>(load->getPointerOperand());
  auto *output =
      new GlobalVariable(*call->getModule(), type, /*isConstant=*/false,
                         GlobalValue::ExternalLinkage, nullptr, "", nullptr,
                         GlobalValue::NotThreadLocal, outputSpace);
  output->takeName(input);
  IRBuilder<> builder(call);
  operand->set(builder.CreateAlloca(type));
  builder.SetInsertPoint(call->getNextNode());
  builder.CreateStore(builder.CreateLoad(type, *operand), output);
  load->eraseFromParent();
  if (input->use_empty())
    input->eraseFromParent();
  return output;
}

/// Takes the bytes of `value` as another type.
Value *reinterpret(IRBuilder<> &builder, Value *value, Type *type) {
  Function *entry = builder.GetInsertBlock()->getParent();
  Value *copy = IRBuilder<>(&entry->front().front()).CreateAlloca(type);
  builder.CreateAlignedStore(value, copy, Align(1));
  return builder.CreateAlignedLoad(type, copy, Align(1));
}

/// Makes a load or a store of matrices move all their scalars as one vector, by
/// rows if `size` says so. Clang has them by columns, and in 22 would store
/// them one by one.
void accessMatrices(Instruction *access, MatrixSize size) {
  Type *whole = getLoadStoreType(access), *part = whole;
  uint64_t count = 1;
  for (; part->isArrayTy(); part = part->getArrayElementType())
    count *= part->getArrayNumElements();
  if (auto *vector = dyn_cast<FixedVectorType>(part))
    count *= vector->getNumElements();
  unsigned lanes = size.rows * size.columns;
  if (!VectorType::isValidElementType(part->getScalarType()) || !count ||
      count > maxElements || !lanes || count % lanes)
    return;
  bool stores = isa<StoreInst>(access);
  SmallVector<int> order(count);
  for (unsigned index : seq(count)) {
    unsigned lane = index % lanes;
    unsigned other =
        size.isRowMajor
            ? index - lane + lane % size.rows * size.columns + lane / size.rows
            : index;
    order[stores ? other : index] = stores ? index : other;
  }
  auto *flat = FixedVectorType::get(part->getScalarType(), count);
  IRBuilder<> builder(access);
  if (stores) {
    access->setOperand(
        0, builder.CreateShuffleVector(
               reinterpret(builder, access->getOperand(0), flat), order));
    return;
  }
  Value *scalars =
      builder.CreateAlignedLoad(flat, access->getOperand(0), Align(1));
  access->replaceAllUsesWith(
      reinterpret(builder, builder.CreateShuffleVector(scalars, order), whole));
  access->eraseFromParent();
}

std::optional<MatrixSize> findMatrixSize(DebugType type) {
  for (unsigned depth = 0; depth < maxSignatureDepth && !type.getMatrixSize();
       ++depth)
    type = type.getElement();
  return type.getMatrixSize();
}

} // namespace

Error describeSignature(Function &entry, const SourceScan *source,
                        StageElements &elements) {
  SmallVector<Instruction *> accesses[2];
  CallInst *call = nullptr;
  for (Instruction &instruction : instructions(entry)) {
    auto *global = dyn_cast_if_present<GlobalVariable>(
        getLoadStorePointerOperand(&instruction));
    if (global &&
        is_contained({inputSpace, outputSpace}, global->getAddressSpace()))
      accesses[isa<StoreInst>(instruction)].push_back(&instruction);
    auto *candidate = dyn_cast<CallInst>(&instruction);
    Function *callee = candidate ? candidate->getCalledFunction() : nullptr;
    if (callee && callee->getSubprogram() &&
        callee->getSubprogram()->getName() == entry.getName())
      call = candidate;
  }
  const DISubprogram *function =
      call ? call->getCalledFunction()->getSubprogram() : nullptr;
  if (!function || !function->getType() ||
      (accesses[0].empty() && accesses[1].empty()))
    return Error::success();

  // The result comes first among the types, and is declared as parameter 0.
  SmallVector<StageElement> declared[2];
  unsigned position = 0;
  for (const DIType *type : function->getType()->getTypeArray()) {
    std::string name = (entry.getName() + "(" + Twine(position) + ")").str();
    flatten({type}, source ? source->lookup(name) : nullptr, source, 0,
            declared[position == 0]);
    ++position;
  }
  SourcePosition place = getPosition(*call->getCalledFunction());
  for (bool isOutput : {false, true}) {
    if (declared[isOutput].size() != accesses[isOutput].size())
      return errorAt(
          place, "this signature is not supported: return a struct of outputs "
                 "rather than pass it as 'out', and avoid arrays of structs");
    for (auto [access, element] : zip(accesses[isOutput], declared[isOutput])) {
      auto *global = cast<GlobalVariable>(getLoadStorePointerOperand(access));
      if (access->getType()->isPointerTy()) {
        if (!(global = makeOutput(cast<LoadInst>(access), call, element)))
          return errorAt(
              place,
              "an entry point's parameter may be 'out' only if it is a scalar "
              "or a vector, and never 'inout'");
      } else if (std::optional<MatrixSize> size =
                     findMatrixSize(element.type)) {
        // For Vulkan, DXC gives each row a location, whatever the source says.
        size->isRowMajor = element.isRowMajor =
            source && source->isForVulkan
                ? size->columns > 1
                : element.isRowMajor ||
                      is_contained(element.specifiers, "row_major");
        accessMatrices(access, *size);
      }
      elements[global] = element;
    }
  }
  return Error::success();
}

} // namespace llvm::hlslres
