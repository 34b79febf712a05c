// Finds the numbers in a payload, which lie as the host lays its type out.

#include "Runtime/DXIL/Shader.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace runner;

Scalar runner::getScalar(Type *type) {
  return {type->isFloatingPointTy() ? Scalar::Float : Scalar::Unsigned,
          type->isPointerTy() ? 64 : type->getScalarSizeInBits()};
}

static void addFields(Type *type, uint32_t offset, const DataLayout &layout,
                      std::vector<Field> &fields) {
  auto addElements = [&](Type *element, uint64_t count) {
    for (uint64_t index = 0; index < count; ++index)
      addFields(element, offset + index * layout.getTypeAllocSize(element),
                layout, fields);
  };
  if (auto *members = dyn_cast<StructType>(type))
    for (auto [member, start] :
         zip_equal(members->elements(),
                   layout.getStructLayout(members)->getMemberOffsets()))
      addFields(member, offset + start, layout, fields);
  else if (auto *array = dyn_cast<ArrayType>(type))
    addElements(array->getElementType(), array->getNumElements());
  else if (auto *vector = dyn_cast<FixedVectorType>(type))
    addElements(vector->getElementType(), vector->getNumElements());
  else
    fields.push_back({offset, getScalar(type)});
}

static Type *findPointee(const Value *pointer) {
  if (auto *local = dyn_cast<AllocaInst>(pointer))
    return local->getAllocatedType();
  if (auto *global = dyn_cast<GlobalVariable>(pointer))
    return global->getValueType();
  if (auto *step = dyn_cast<GEPOperator>(pointer))
    return step->getResultElementType();
  for (const User *user : pointer->users())
    if (auto *step = dyn_cast<GEPOperator>(user))
      return step->getSourceElementType();
  return nullptr;
}

std::vector<Field> runner::getFields(const Value *pointer,
                                     const DataLayout &layout) {
  std::vector<Field> fields;
  if (Type *type = findPointee(pointer))
    addFields(type, 0, layout, fields);
  return fields;
}
