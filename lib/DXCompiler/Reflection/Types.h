// The types of variables, from a program's annotations.

#ifndef HLSLRES_LIB_DXCOMPILER_REFLECTION_TYPES_H
#define HLSLRES_LIB_DXCOMPILER_REFLECTION_TYPES_H

#include "Interfaces.h"
#include "MetadataReader.h"
#include "llvm/ADT/DenseMap.h"

#include <map>

namespace mlir::hlslres::dxc {

/// Callers go on with whatever they are given, so what does not exist is an
/// object that fails to describe itself.
class ReflectedType final : public IType {
public:
  using Members = std::deque<ReflectedType>;

  static ReflectedType &getInvalid();

  Status describe(TypeDescription *result) override;
  IType *getMember(uint32_t index) override;
  IType *findMember(const char *name) override;
  const char *getMemberName(uint32_t index) override;

  TypeDescription description = {};
  std::string typeName, fieldName;
  /// The bytes in a constant buffer.
  uint32_t size = 0;
  bool isUsed = false;
  /// Shared by all variables of one struct.
  Members *members = nullptr;
};

class TypeReader {
public:
  explicit TypeReader(const ProgramMetadata &metadata);

  /// The fields of a struct; none without an annotation. Their offsets are
  /// those of a constant buffer, or else those of a structured one.
  ReflectedType::Members &getMembers(const ProgramType &type, bool isConstant);

  /// The stride in a structured buffer.
  uint32_t getSize(const ProgramType &type) { return measure(type).first; }

  /// Set once a type has been nested too deeply to be read.
  bool isTooDeep = false;

private:
  /// Counts a level of recursion, and returns whether it may be entered.
  bool enter();
  /// The size and the alignment.
  std::pair<uint32_t, uint32_t> measure(const ProgramType &type);
  ReflectedType read(const ProgramType &type, const Node &field,
                     bool isConstant);
  void readStruct(const ProgramType &type, bool isConstant,
                  ReflectedType &result);
  void readNumbers(const Node &field, ReflectedType &result);

  bool hasMinimumPrecision;
  unsigned depth = 0;
  DenseMap<const ProgramType *, const Node *> annotations;
  DenseMap<const ProgramType *, std::pair<uint32_t, uint32_t>> measures;
  std::map<std::pair<const ProgramType *, bool>, ReflectedType::Members>
      structs;
  std::deque<ReflectedType::Members> bitFields;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_REFLECTION_TYPES_H
