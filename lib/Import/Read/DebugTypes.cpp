// Queries of clang's debug info. Its graph may have cycles, so walks are
// bounded.

#include "DebugTypes.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {

constexpr unsigned maxSteps = 256;

DebugType::DebugType(const DIType *first) : type(first) {
  for (unsigned step = 0; step < maxSteps; ++step) {
    auto *derived = dyn_cast_if_present<DIDerivedType>(type);
    if (!derived)
      return;
    if (derived->getTag() == dwarf::DW_TAG_typedef)
      alias = derived->getName();
    type = derived->getBaseType();
  }
  type = nullptr;
}

StringRef DebugType::getName() const {
  return type ? type->getName().split('<').first : "";
}

std::string DebugType::getQualifiedName() const {
  std::string name = getName().str();
  const DIScope *scope = type ? type->getScope() : nullptr;
  for (unsigned step = 0;
       step < maxSteps && isa_and_present<DINamespace, DICompositeType>(scope);
       ++step, scope = scope->getScope())
    name = (scope->getName() + "::" + name).str();
  return name;
}

const DICompositeType *DebugType::getArrayType() const {
  return type && type->getTag() == dwarf::DW_TAG_array_type
             ? dyn_cast<DICompositeType>(type)
             : nullptr;
}

bool DebugType::isArray() const { return getArrayType() && !type->isVector(); }

DebugType DebugType::getElement() const {
  const DICompositeType *array = getArrayType();
  if (!array)
    return {};
  DebugType element = *this;
  element.alias = "";
  return ++element.droppedDimensions < array->getElements().size()
             ? element
             : DebugType(array->getBaseType());
}

static unsigned getCount(const DICompositeType *array, unsigned dimension) {
  auto *range = dimension < array->getElements().size()
                    ? dyn_cast<DISubrange>(array->getElements()[dimension])
                    : nullptr;
  auto *count =
      range ? dyn_cast_if_present<ConstantInt *>(range->getCount()) : nullptr;
  return count ? count->getLimitedValue(UINT16_MAX) : 0;
}

DebugType DebugType::getTemplateArgument() const {
  auto *owner = dyn_cast_if_present<DICompositeType>(type);
  if (!owner || owner->getTemplateParams().empty())
    return {};
  DebugType argument(owner->getTemplateParams()[0]->getType());
  // An argument has lost its alias, but the class's name spells it.
  argument.alias = owner->getName().split('<').second;
  return argument;
}

std::optional<MatrixSize> DebugType::getMatrixSize() const {
  if (!isArray() || droppedDimensions ||
      getArrayType()->getElements().size() != 2)
    return std::nullopt;
  // The alias is `matrix<float, 2, 3>` or `float2x3`.
  auto [rows, columns] = alias.starts_with("matrix<")
                             ? alias.split(", ").second.split(", ")
                             : alias.take_back(3).split('x');
  MatrixSize size;
  if (rows.consumeInteger(10, size.rows) ||
      columns.consumeInteger(10, size.columns))
    return std::nullopt;
  return size;
}

Type *DebugType::convert(LLVMContext &context) const {
  unsigned lanes = getLanes();
  auto *basic = dyn_cast_if_present<DIBasicType>(
      getArrayType() ? getElement().type : type);
  uint64_t bits = basic ? basic->getSizeInBits() : 0;
  if (!lanes || lanes > 4 || !is_contained({16U, 32U, 64U}, bits))
    return nullptr;
  Type *scalar = basic->getEncoding() != dwarf::DW_ATE_float
                     ? Type::getIntNTy(context, bits)
                 : bits == 16 ? Type::getHalfTy(context)
                 : bits == 32 ? Type::getFloatTy(context)
                              : Type::getDoubleTy(context);
  return lanes == 1 ? scalar : FixedVectorType::get(scalar, lanes);
}

unsigned DebugType::getLanes() const {
  if (getArrayType() && type->isVector())
    return getCount(getArrayType(), 0);
  return isa_and_present<DIBasicType>(type);
}

bool DebugType::isSigned() const {
  return getEncoding() == dwarf::DW_ATE_signed;
}

unsigned DebugType::getEncoding() const {
  DebugType scalar = *this;
  for (unsigned step = 0; step < maxSteps && scalar.getArrayType(); ++step)
    scalar = scalar.getElement();
  auto *basic = dyn_cast_if_present<DIBasicType>(scalar.type);
  return basic ? basic->getEncoding() : 0;
}

bool DebugType::isStruct() const {
  return isa_and_present<DICompositeType>(type) &&
         (type->getTag() == dwarf::DW_TAG_structure_type ||
          type->getTag() == dwarf::DW_TAG_class_type);
}

SmallVector<const DIDerivedType *> DebugType::getMembers() const {
  SmallVector<const DIDerivedType *> members;
  if (!isStruct())
    return members;
  for (const DINode *node : cast<DICompositeType>(type)->getElements()) {
    auto *member = dyn_cast_if_present<DIDerivedType>(node);
    if (!member || member->isStaticMember() ||
        (member->getTag() != dwarf::DW_TAG_member &&
         member->getTag() != dwarf::DW_TAG_inheritance))
      continue;
    // C++ gives an empty struct one byte; any data takes at least two.
    DebugType part(member->getBaseType());
    if (!part.isStruct() || part.type->getSizeInBits() > 8 ||
        any_of(cast<DICompositeType>(part.type)->getElements(),
               [](auto *inner) {
                 return isa_and_present<DIType>(inner) &&
                        cast<DIType>(inner)->isBitField();
               }))
      members.push_back(member);
  }
  return members;
}

bool DebugType::holdsOnlyResources() const {
  SmallVector<DebugType> pending = {*this};
  for (unsigned step = 0; step < maxSteps && !pending.empty(); ++step) {
    DebugType part = pending.pop_back_val();
    if (part.isArray())
      pending.push_back(part.getElement());
    else if (!part.isStruct())
      return false;
    else if (!StringRef(part.getQualifiedName()).starts_with("hlsl::"))
      for (const DIDerivedType *member : part.getMembers())
        pending.emplace_back(member->getBaseType());
  }
  return pending.empty();
}

StringRef getSourceName(StructType *type) {
  StringRef name = type->hasName() ? type->getName() : "";
  if (!name.consume_front("struct.") && !name.consume_front("class."))
    name =
        name.contains("__cblayout_") ? name.split("__cblayout_").second : name;
  return name.split('.').first;
}

StringMap<DebugType> getDebugStructs(const Module &module) {
  StringMap<DebugType> structs;
  for (const DICompileUnit *unit : module.debug_compile_units())
    for (const DIScope *retained : unit->getRetainedTypes())
      if (DebugType type(dyn_cast_if_present<DIType>(retained));
          type.isStruct())
        structs.try_emplace(type.getQualifiedName(), type);
  return structs;
}

} // namespace llvm::hlslres
