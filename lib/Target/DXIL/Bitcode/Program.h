// A DXIL program as LLVM 3.7 sees it: with typed pointers.
//
// LLVM 22 cannot hold typed pointers, and building an llvm::Module costs more
// than encoding one, so the bitcode and assembly writers share this model.

#ifndef HLSLRES_LIB_TARGET_DXIL_BITCODE_PROGRAM_H
#define HLSLRES_LIB_TARGET_DXIL_BITCODE_PROGRAM_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "mlir/IR/Location.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <deque>
#include <tuple>
#include <vector>

namespace mlir::hlslres::typed {

struct Type {
  enum Kind {
    Void,
    Label,
    Metadata,
    Integer,
    Float,
    Pointer,
    Array,
    Vector,
    Struct,
    Function
  };

  bool isScalar() const { return kind == Integer || kind == Float; }
  const Type *getElement() const { return elements.front(); }
  /// Whether it is a scalar or an array of them, as all that a shader keeps to
  /// itself is.
  bool isFlat() const { return getScalar()->isScalar(); }
  /// An array's element, or the type itself.
  const Type *getScalar() const { return kind == Array ? getElement() : this; }
  /// The bytes that a scalar takes in memory, which are its alignment too.
  unsigned getSize() const { return number == 1 ? 4 : number / 8; }
  /// That of its widest scalar.
  unsigned getAlignment() const;

  Kind kind;
  /// A scalar's width, a pointer's address space, or a length.
  uint64_t number;
  /// For a function, the result and then the parameters.
  ArrayRef<const Type *> elements;
  StringRef name;
  /// The place among the program's types, after that of every element.
  unsigned id;
};

struct Value {
  /// A function's parameters count as its first instructions.
  enum Kind { Global, Function, Constant, Instruction, Node };

  Kind kind;
  const Type *type;
  /// The place among the program's values of this kind. Instructions have
  /// theirs, in their function, once Program::finishBody has run.
  unsigned index = 0;
};

struct Constant : Value {
  enum Form { Undef, Zero, Scalar, Aggregate, ElementPointer, Cast };

  Form form;
  uint64_t bits;
  /// An aggregate's elements, a global and the indices into it, or what is
  /// cast.
  ArrayRef<const Value *> operands;
};

struct Global : Value {
  /// DXIL wants static variables internal, and groupshared ones external.
  bool isInternal() const { return type->number == 0 && initializer; }
  /// Drivers know `dx.break.cond` by its name, so it must not be merged.
  bool hasUnnamedAddress() const {
    return isInternal() && !name.starts_with("dx.");
  }

  StringRef name;
  /// Null for groupshared memory and for a library's resource.
  const Value *initializer = nullptr;
  bool isConstant = false;
  unsigned alignment = 0;
};

/// The attributes of a `dx.op` function, each with `nounwind`.
enum class Effects { Any, ReadNone, ReadOnly, NoDuplicate, NoReturn };
constexpr unsigned numEffects = 5;

/// A key and a value, which may be empty.
using TextAttribute = std::pair<StringRef, StringRef>;

struct Instruction;
using Block = SmallVector<Instruction *>;

/// What one scalar of a variable holds from a place in a block on.
struct DebugValue {
  /// `position` is the number of instructions before it.
  unsigned block, position;
  /// Null if it is unknown.
  const Value *value;
  LocalAttr variable;
  ArrayRef<int32_t> path;
  LocationAttr source;
};

/// Its type is a pointer to its function type.
struct Function : Value {
  bool isDeclaration() const { return blocks.empty(); }

  StringRef name;
  /// Of an entry point.
  SmallVector<TextAttribute, 0> attributes = {};
  Effects effects = Effects::Any;
  std::vector<Value> parameters = {};
  /// Except in phis, definitions precede their uses.
  std::vector<Block> blocks = {};
  std::vector<DebugValue> debugValues = {};
};

/// An operator's spelling, and its number in bitcode.
struct Operator {
  StringRef name;
  unsigned code = 0;
};

struct Metadata;

/// The kinds of metadata that an instruction may have.
enum class Attachment { Precise, ControlFlowHint, Loop, NonUniform };
inline constexpr llvm::StringLiteral attachmentNames[] = {
    "dx.precise", "dx.controlflow.hints", "llvm.loop", "dx.nonuniform"};

struct Instruction : Value {
  /// With the operands and blocks of each.
  enum Opcode {
    Binary,          // left, right
    Cast,            // value
    Compare,         // left, right
    Select,          // condition, true value, false value
    ExtractValue,    // aggregate; the index is the operator's code
    InsertValue,     // aggregate, member; likewise
    ExtractElement,  // vector, index
    InsertElement,   // vector, scalar, index
    Alloca,          // count
    GetElementPtr,   // pointer, indices
    Load,            // pointer
    Store,           // pointer, value
    AtomicRMW,       // pointer, value
    CompareExchange, // pointer, expected value, new value
    Phi,             // a value for each block
    Call,            // callee, arguments
    Branch,          // one block; or a condition and two blocks
    Switch,          // value and default block, then a case for each block
    Return,          // the result, if any
  };

  bool hasResult() const { return type->kind != Type::Void; }

  Opcode opcode;
  Operator op;
  unsigned alignment = 0;
  bool isFast = false;
  bool isVolatile = false;
  Attachment attachmentKind = Attachment::Precise;
  const Metadata *attachment = nullptr;
  /// That of the operation it was made for; may be null.
  LocationAttr source = {};
  /// A record of kind `METADATA_LOCATION`, in a program with debug information.
  const Metadata *debugLocation = nullptr;
  SmallVector<const Value *, 4> operands;
  SmallVector<unsigned, 2> blocks;
};

struct Metadata {
  /// A record is a node of debug information. Only bitcode can hold one.
  enum Kind { String, Wrapper, Tuple, Record };

  Kind kind;
  StringRef string;
  const Value *value;
  /// Any may be null.
  ArrayRef<const Metadata *> operands;
  /// The place among the program's metadata, after that of every operand.
  unsigned id;
  /// A distinct tuple has itself before its operands.
  bool isDistinct = false;
  /// A record's code in bitcode, and a number for each field. Where there is
  /// an operand, the field is the sum of both.
  unsigned code = 0;
  ArrayRef<uint64_t> numbers = {};
};

/// Metadata as the argument of a call.
struct NodeValue : Value {
  const Metadata *node;
};

/// One field of a record: a number or a node.
struct RecordField {
  RecordField(uint64_t number) : number(number) {}
  RecordField(int number) : number(number) {}
  RecordField(unsigned number) : number(number) {}
  /// The field counts nodes from 1, unless it must have one.
  RecordField(const Metadata *node, bool isOptional = true)
      : number(node && isOptional), node(node) {}

  uint64_t number;
  const Metadata *node = nullptr;
};

/// Owns everything above. Types, constants and metadata are unique, and are
/// listed in the order of their first request.
class Program {
public:
  Program();

  const Type *getType(Type::Kind kind, uint64_t number = 0,
                      ArrayRef<const Type *> elements = {},
                      StringRef name = {});
  const Type *getInteger(unsigned width) {
    return width == 32 ? i32 : getType(Type::Integer, width);
  }
  const Type *getVoid() const { return voidType; }
  const Type *getLabelType() const { return labelType; }
  const Type *getMetadataType() const { return metadataType; }
  const Type *getPointer(const Type *pointee, unsigned addressSpace = 0) {
    return getType(Type::Pointer, addressSpace, pointee);
  }
  const Type *getStruct(StringRef name, ArrayRef<const Type *> members) {
    return getType(Type::Struct, 0, members, name);
  }

  const Constant *getUndef(const Type *type);
  const Constant *getZero(const Type *type);
  const Constant *getScalar(const Type *type, uint64_t bits);
  const Constant *getI32(uint32_t value) { return getScalar(i32, value); }
  const Constant *getAggregate(const Type *type,
                               ArrayRef<const Value *> elements);
  /// The address of an element of a global array.
  const Constant *getElementPointer(const Value *global, uint32_t index);
  const Constant *getCast(const Value *pointer, const Type *type) {
    return getConstant(type, Constant::Cast, 0, pointer);
  }

  Global &addGlobal(StringRef name, const Type *valueType,
                    unsigned addressSpace);
  Function &addFunction(StringRef name, const Type *result,
                        ArrayRef<const Type *> parameters);

  /// Appends to `block`.
  Instruction &addInstruction(unsigned block, Instruction::Opcode opcode,
                              const Type *type,
                              ArrayRef<const Value *> operands,
                              Operator op = {});
  /// Moves `blocks` into `function`, and gives each instruction the number of
  /// parameters and results before it.
  void finishBody(Function &function);

  const Metadata *getString(StringRef string);
  const Metadata *wrap(const Value *value);
  const Metadata *getWord(uint32_t value) { return wrap(getI32(value)); }
  const Metadata *getTuple(ArrayRef<const Metadata *> operands);
  const Metadata *addDistinct(ArrayRef<const Metadata *> operands);
  const Metadata *addRecord(unsigned code, ArrayRef<RecordField> fields);
  const Value *asValue(const Metadata *node) {
    return &nodeValues.emplace_back(
        NodeValue{{Value::Node, metadataType}, node});
  }
  void attach(Instruction &instruction, Attachment kind, const Metadata *node);

  std::deque<Type> types;
  std::deque<Constant> constants;
  std::deque<Global> globals;
  /// The entry point or a library's functions, then the `dx.op` ones.
  std::deque<Function> functions;
  /// The body that is being made.
  std::vector<Block> blocks;
  /// The source of the instructions that are added next.
  LocationAttr source;
  std::deque<Metadata> metadata;
  SmallVector<std::pair<StringRef, SmallVector<const Metadata *, 1>>>
      namedMetadata;
  /// The instructions that have metadata.
  std::vector<const Instruction *> annotated;
  StringRef dataLayout;

  static constexpr llvm::StringLiteral triple = "dxil-ms-dx";

private:
  const Constant *getConstant(const Type *type, Constant::Form form,
                              uint64_t bits = 0,
                              ArrayRef<const Value *> operands = {});
  const Metadata *addMetadata(Metadata node);

  llvm::BumpPtrAllocator allocator;
  std::deque<Instruction> instructions;
  std::deque<NodeValue> nodeValues;
  DenseMap<std::tuple<unsigned, uint64_t, ArrayRef<const Type *>, StringRef>,
           const Type *>
      uniqueTypes;
  DenseMap<
      std::tuple<const Type *, unsigned, uint64_t, ArrayRef<const Value *>>,
      const Constant *>
      uniqueConstants;
  llvm::StringMap<const Metadata *> uniqueStrings;
  DenseMap<const Value *, const Metadata *> uniqueWrappers;
  DenseMap<ArrayRef<const Metadata *>, const Metadata *> uniqueTuples;
  const Type *i32;
  const Type *voidType;
  const Type *labelType;
  const Type *metadataType;
};

/// Appends the program as LLVM 3.7 bitcode.
void writeBitcode(const Program &program, SmallVectorImpl<char> &bitcode);

/// Prints the program as LLVM 3.7 assembly.
void printAssembly(const Program &program, raw_ostream &os);

} // namespace mlir::hlslres::typed

#endif // HLSLRES_LIB_TARGET_DXIL_BITCODE_PROGRAM_H
