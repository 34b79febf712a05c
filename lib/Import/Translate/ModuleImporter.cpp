// Imports a module's functions, variables and profile.

#include "ModuleImporter.h"

#include "FunctionImporter.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"

namespace mlir::hlslres::importer {

/// Of one value, and of one variable's initial value.
constexpr size_t maxLeaves = 65536;
constexpr unsigned groupsharedSpace = 3;

LogicalResult report(llvm::Error error, Location fallback) {
  llvm::handleAllErrors(
      std::move(error),
      [&](const ir::SourceError &problem) {
        ir::SourcePosition at = problem.getPosition();
        emitError(at.line ? FileLineColLoc::get(fallback.getContext(), at.file,
                                                at.line, at.column)
                          : fallback,
                  problem.message());
      },
      [&](const llvm::ErrorInfoBase &problem) {
        emitError(fallback, problem.message());
      });
  return failure();
}

ModuleImporter::ModuleImporter(const Program &program, ModuleOp output)
    : layout(program.input.module->getDataLayout()),
      input(*program.input.module), functions(program.functions),
      declarations(program.declarations), stageElements(program.stageElements),
      isOptNone(program.isOptNone), output(output),
      context(output.getContext()),
      builder(OpBuilder::atBlockEnd(output.getBody())),
      shapes(input, context, program.input.isFromClang22),
      handleClasses(layout, declarations) {}

Location ModuleImporter::getLocation(ir::SourcePosition position,
                                     Location fallback) {
  if (!position.line)
    return fallback;
  if (!lastFile || lastFile != position.file)
    lastFile = builder.getStringAttr(position.file);
  return FileLineColLoc::get(lastFile, position.line, position.column);
}

std::string ModuleImporter::claimName(StringRef wanted) {
  std::string name = wanted.empty() ? "unnamed" : wanted.str();
  for (std::string stem = name; !names.try_emplace(name).second;)
    name = stem + "_" + std::to_string(++names[stem]);
  return name;
}

static bool appendLeaves(Leaf whole, const llvm::DataLayout &layout,
                         SmallVectorImpl<Leaf> &leaves) {
  llvm::Type *type = whole.type;
  if (type->isVoidTy() || (type->isTargetExtTy() && ir::isPadding(type)) ||
      (type->isAggregateType() &&
       (!type->isSized() || layout.getTypeAllocSize(type) == 0)))
    return true;
  if (auto *record = dyn_cast<llvm::StructType>(type)) {
    return llvm::all_of(llvm::enumerate(record->elements()), [&](auto member) {
      int64_t offset =
          layout.getStructLayout(record)->getElementOffset(member.index());
      return appendLeaves(
          {member.value(), whole.offset + offset, whole.firstOffset + offset},
          layout, leaves);
    });
  }
  if (!type->isArrayTy()) {
    leaves.push_back(whole);
    return leaves.size() <= maxLeaves;
  }
  whole.type = type->getArrayElementType();
  if (type->getArrayNumElements() > maxLeaves)
    return false;
  for (uint64_t index = 0; index < type->getArrayNumElements(); ++index) {
    if (!appendLeaves(whole, layout, leaves))
      return false;
    whole.offset += layout.getTypeAllocSize(whole.type);
  }
  return true;
}

FailureOr<SmallVector<Leaf, 1>> ModuleImporter::getLeaves(llvm::Type *type,
                                                          Location location) {
  SmallVector<Leaf, 1> leaves;
  if (!appendLeaves({type, 0, 0}, layout, leaves))
    return emitError(location)
           << "a value has more than " << maxLeaves << " members";
  return leaves;
}

LogicalResult ModuleImporter::convertTypes(const llvm::Value *holder,
                                           llvm::Type *type, Location location,
                                           SmallVectorImpl<Type> &types) {
  FailureOr<SmallVector<Leaf, 1>> leaves = getLeaves(type, location);
  if (failed(leaves))
    return failure();
  for (const Leaf &leaf : *leaves) {
    if (Type numeric = convertValueType(leaf.type, context)) {
      // Only DXIL has minimum precision.
      uses16BitTypes |= leaf.type->getScalarType()->isHalfTy() &&
                        !input.getTargetTriple().isDXIL();
      types.push_back(numeric);
      continue;
    }
    if (!ir::isHandle(leaf.type))
      return emitError(location)
             << "values of type '" << ir::describe(leaf.type)
             << "' are not supported";
    auto info =
        convertHandle(handleClasses.get(holder, leaf.firstOffset,
                                        cast<llvm::TargetExtType>(leaf.type)),
                      nullptr);
    if (!info)
      return report(info.takeError(), location);
    types.push_back(info->type);
  }
  return success();
}

FailureOr<const Shape *> ModuleImporter::getVariableShape(llvm::Value *root,
                                                          Location location) {
  llvm::Type *type = ir::getRootType(root);
  if (!type)
    return emitError(location, "cannot tell what this pointer points to");
  Shapes::Result shape = shapes.getVariable(
      type,
      [&](uint64_t offset,
          llvm::TargetExtType *handle) -> llvm::Expected<ResourceType> {
        auto info =
            convertHandle(handleClasses.get(root, offset, handle), nullptr);
        if (!info)
          return info.takeError();
        return info->type;
      });
  if (!shape)
    return report(shape.takeError(), location);
  return *shape ? *shape : shapes.getNumeric(builder.getI32Type(), 1);
}

FailureOr<Attribute> ModuleImporter::convertInitializer(llvm::Constant *whole,
                                                        int64_t offset,
                                                        const Shape &shape,
                                                        Location location) {
  if (isa<ResourceType>(shape.type))
    return Attribute(ZeroAttr::get(context));
  if (shape.kind == Shape::Scalar) {
    llvm::Constant *part = llvm::ConstantFoldLoadFromConst(
        whole, llvm::Type::getIntNTy(whole->getContext(), 8 * shape.size),
        APInt(64, offset), layout);
    auto *number = dyn_cast_if_present<llvm::ConstantInt>(
        whole->getType()->isIntegerTy() ? whole : part);
    if (!number && !isa_and_present<llvm::UndefValue>(part))
      return emitError(location, "this initial value is not supported");
    unsigned width = shape.type.getIntOrFloatBitWidth();
    APInt bits =
        number ? number->getValue().zextOrTrunc(width) : APInt(width, 0);
    if (auto real = dyn_cast<FloatType>(shape.type))
      return Attribute(
          FloatAttr::get(real, APFloat(real.getFloatSemantics(), bits)));
    return Attribute(IntegerAttr::get(shape.type, bits));
  }
  SmallVector<Attribute> parts;
  for (int64_t index = 0; index < getNumParts(shape.type); ++index) {
    Shape::Field field =
        shape.kind == Shape::Struct
            ? shape.fields[index]
            : Shape::Field{index * shape.stride, shape.element};
    FailureOr<Attribute> part = convertInitializer(whole, offset + field.offset,
                                                   *field.shape, location);
    if (failed(part))
      return failure();
    parts.push_back(*part);
  }
  if (auto vector = dyn_cast<VectorType>(shape.type))
    return Attribute(DenseElementsAttr::get(vector, parts));
  return Attribute(builder.getArrayAttr(parts));
}

FailureOr<GlobalInfo>
ModuleImporter::importVariable(llvm::GlobalVariable &global,
                               Location location) {
  std::string name = ir::getSourceName(global);
  bool isShared = global.getAddressSpace() == groupsharedSpace;
  if (!isShared && !global.hasInitializer()) {
    if (ir::containsHandle(global.getValueType()))
      return emitError(location) << "clang does not bind '" << name
                                 << "'; declare it outside any cbuffer";
    return emitError(location)
           << "'" << name << "' is not defined in this module";
  }
  FailureOr<const Shape *> shape = getVariableShape(&global, location);
  if (failed(shape))
    return failure();

  FailureOr<Attribute> initial = Attribute();
  llvm::Constant *value = isShared ? nullptr : global.getInitializer();
  if (!value || isa<llvm::UndefValue>(value) ||
      (value->isNullValue() && ir::containsHandle(value->getType())))
    ;
  else if (value->isNullValue())
    initial = Attribute(ZeroAttr::get(context));
  else if ((*shape)->size > int64_t(64 * maxLeaves))
    return emitError(location)
           << "the initial value of '" << name << "' is too large";
  else if (failed(initial = convertInitializer(value, 0, **shape, location)))
    return failure();

  // Clang hides groupshared variables instead of making them internal.
  bool isPrivate =
      global.hasLocalLinkage() || global.hasHiddenVisibility() || isShared;
  auto symbol = GlobalOp::create(
      builder, location,
      claimName(names.contains(name) ? global.getName() : name),
      isPrivate ? builder.getStringAttr("private") : nullptr,
      isShared ? MemorySpace::Groupshared : MemorySpace::Static, (*shape)->type,
      *initial);
  return GlobalInfo{symbol, *shape};
}

FailureOr<GlobalInfo> ModuleImporter::getGlobal(llvm::GlobalVariable *global,
                                                Location location) {
  if (auto known = globals.find(global); known != globals.end())
    return known->second;
  FailureOr<GlobalInfo> info = importVariable(*global, location);
  if (succeeded(info))
    globals[global] = *info;
  return info;
}

FailureOr<func::FuncOp> ModuleImporter::getFunction(llvm::Function *function,
                                                    Location location) {
  if (func::FuncOp known = importedFunctions.lookup(function))
    return known;
  if (function->isDeclaration() &&
      input.getTargetTriple().getEnvironment() != llvm::Triple::Library &&
      ir::hasEntryPoint(input))
    return emitError(location)
           << "the function '" << ir::getSourceName(*function)
           << "' is declared but not defined";
  location = getLocation(ir::getPosition(*function), location);
  SmallVector<Type> parameters, results;
  for (llvm::Argument &argument : function->args()) {
    if (!argument.getType()->isPointerTy()) {
      if (failed(convertTypes(&argument, argument.getType(), location,
                              parameters)))
        return failure();
      continue;
    }
    FailureOr<const Shape *> shape = getVariableShape(&argument, location);
    if (failed(shape))
      return failure();
    bool isShared =
        argument.getType()->getPointerAddressSpace() == groupsharedSpace;
    parameters.push_back(
        RefType::get(context, (*shape)->type,
                     isShared ? MemorySpace::Groupshared : MemorySpace::Local));
  }
  if (failed(
          convertTypes(function, function->getReturnType(), location, results)))
    return failure();

  auto atEnd = OpBuilder::atBlockEnd(output.getBody());
  auto imported =
      func::FuncOp::create(atEnd, location, function->getName(),
                           builder.getFunctionType(parameters, results));
  if (function->isDeclaration())
    imported.setSymName(claimName(function->getName()));
  if (function->isDeclaration() || function->hasLocalLinkage() ||
      (function->hasHiddenVisibility() &&
       !function->hasFnAttribute("hlsl.shader")))
    imported.setPrivate();
  if (importedFunctions.empty())
    builder.setInsertionPoint(imported);
  return importedFunctions[function] = imported;
}

LogicalResult ModuleImporter::importProfile() {
  const llvm::Triple &triple = input.getTargetTriple();
  ProfileAttr defaults = ProfileAttr::lookup(output);
  llvm::VersionTuple model = defaults.getShaderModel();
  llvm::VersionTuple validator = defaults.getValidator();
  llvm::VersionTuple vulkan = defaults.getVulkan();
  llvm::VersionTuple system = triple.getOSVersion();
  if (system.getMinor() && triple.getOS() == llvm::Triple::ShaderModel)
    model = system;
  else if (system.getMinor() && triple.getOS() == llvm::Triple::Vulkan)
    vulkan = system;
  if (llvm::NamedMDNode *list = input.getNamedMetadata("dx.valver");
      list && list->getNumOperands() &&
      list->getOperand(0)->getNumOperands() == 2) {
    auto getPart = [&](unsigned index) -> unsigned {
      auto *part = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
          list->getOperand(0)->getOperand(index));
      return part ? part->getLimitedValue(UINT16_MAX) : 0;
    };
    validator = llvm::VersionTuple(getPart(0), getPart(1));
  }

  ProfileFlags flags =
      uses16BitTypes ? ProfileFlags::Native16Bit : ProfileFlags::None;
  flags = flags | (triple.isDXIL() ? ProfileFlags::D3D12BindingsOnly
                                   : ProfileFlags::VulkanBindingsOnly);
  if (isOptNone)
    flags = flags | ProfileFlags::DisableOptimizations;
  bool has16BitTypes = !triple.isDXIL() || model >= llvm::VersionTuple(6, 2);
  const std::pair<StringLiteral, ProfileFlags> moduleFlags[] = {
      {"dx.nativelowprec",
       has16BitTypes ? ProfileFlags::Native16Bit : ProfileFlags::None},
      {"dx.resmayalias", ProfileFlags::ResMayAlias},
      {"dx.allresourcesbound", ProfileFlags::AllResourcesBound},
      {"dx.disable_optimizations", ProfileFlags::DisableOptimizations}};
  for (auto [name, flag] : moduleFlags)
    if (auto *value = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
            input.getModuleFlag(name));
        value && !value->isZero())
      flags = flags | flag;
  if (failed(ProfileAttr::verify([&] { return emitError(output.getLoc()); },
                                 model, validator, vulkan, flags)))
    return failure();
  output->setAttr(HLSLResDialect::profileAttrName,
                  ProfileAttr::get(context, model, validator, vulkan, flags));
  return success();
}

LogicalResult ModuleImporter::run() {
  for (llvm::Function *function : functions) {
    if (llvm::Error error = handleClasses.addFunction(*function))
      return report(std::move(error), output.getLoc());
    claimName(function->getName());
  }
  for (const ir::Declaration *declaration : declarations.sorted)
    if (failed(importResource(*declaration)))
      return failure();
  for (llvm::Function *function : functions) {
    if (failed(getFunction(function, output.getLoc())) ||
        (function->hasFnAttribute("hlsl.shader") &&
         failed(importEntryPoint(*function))))
      return failure();
  }
  for (llvm::Function *function : functions)
    if (failed(FunctionImporter(*this, *function, importedFunctions[function])
                   .run()))
      return failure();
  return importProfile();
}

} // namespace mlir::hlslres::importer
