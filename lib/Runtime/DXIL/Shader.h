// A DXIL container, read back and compiled for the host.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_SHADER_H
#define HLSLRES_LIB_RUNTIME_DXIL_SHADER_H

#include "Runtime/Job/Job.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/DXILABI.h"

#include <deque>
#include <map>
#include <memory>

namespace llvm {
class DataLayout;
class Function;
class GlobalVariable;
class LLVMContext;
class Module;
class Type;
class Value;
} // namespace llvm

namespace runner {

class Harness;
struct Lane;
struct Operation;

/// A resource as `!dx.resources` declares it.
struct Range {
  std::string name;
  llvm::dxil::ResourceClass resourceClass;
  llvm::dxil::ResourceKind kind;
  uint32_t id = 0, space = 0, first = 0, count = 0;
  /// The stride of a structured buffer, or the size of a constant buffer.
  uint32_t bytes = 0;
  bool hasCounter = false;
  /// Of a view of the heap: its texels, or whether a sampler compares.
  Format format;
  bool compares = false;
  /// Stands for it in a library, until that has been retargeted.
  const llvm::GlobalVariable *symbol = nullptr;
};

/// A `tbuffer` is read as a typed buffer of four words.
inline llvm::dxil::ResourceKind getViewKind(uint64_t number) {
  using Kind = llvm::dxil::ResourceKind;
  return Kind(number) == Kind::TBuffer ? Kind::TypedBuffer : Kind(number);
}

/// Reads DXIL's number for the type of a component. Signs are kept.
Scalar getComponentType(uint64_t number);

/// An element of an input or output signature.
struct Element {
  enum Semantic {
    Arbitrary = 0,
    VertexId = 1,
    InstanceId = 2,
    Position = 3,
    PrimitiveId = 10,
    IsFrontFace = 13,
    Coverage = 14,
    Target = 16,
    TessFactor = 25,
    InsideTessFactor = 26,
    Barycentrics = 28,
    CullPrimitive = 30
  };

  std::string name;
  Semantic semantic;
  uint32_t semanticIndex, rows, columns, firstRow, firstColumn;
  bool isFlat, hasPerspective;
  Scalar type;
  uint32_t stream = 0;

  std::pair<uint32_t, uint32_t> getRegister(uint32_t row = 0,
                                            uint32_t column = 0) const {
    return {firstRow + row, firstColumn + column};
  }
};

/// The properties of the stages that make primitives, with DXIL's numbers.
struct PrimitiveProperties {
  enum Domain { Isoline = 1, Triangle, Quad } domain = Triangle;
  enum Partitioning {
    Integer = 1,
    PowerOfTwo,
    FractionalOdd,
    FractionalEven
  } partitioning = Integer;
  enum Output {
    Points = 1,
    Lines,
    Clockwise,
    CounterClockwise
  } output = Points;
  uint32_t inputVertices = 0, outputVertices = 0, outputPrimitives = 0,
           instances = 1;
  /// The vertices of each primitive of a geometry or mesh shader.
  uint32_t primitiveSize = 3;
  float maxFactor = 64;
};

/// DXIL's numbers.
enum class RayStage {
  None,
  Generation = 7,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable
};

/// The host's vectors may need more room and alignment than DXIL's.
struct alignas(32) Payload {
  char bytes[1 << 15];
};

/// One number of a struct in memory.
struct Field {
  uint32_t offset;
  Scalar type;
};

/// A function that the runtime calls.
struct Routine {
  /// Null once it has been retargeted.
  llvm::Function *source;
  RayStage stage = RayStage::None;
  /// Takes a payload and attributes, if its stage has them.
  void (*code)(Lane *, void *, void *) = nullptr;
  std::array<std::vector<Field>, 2> argumentFields;
};

/// A place where the shader calls the runtime.
struct Site {
  const Operation *operation;
  /// Operands leave out the opcode, and count each member of a struct.
  llvm::SmallVector<Scalar> operandTypes;
  uint32_t undefinedOperands = 0;
  /// The type of the first result.
  Scalar resultType;
  /// A bit for each result that is a float, or whose bits are taken for one.
  uint32_t floatResults = 0;
  /// Of the payload that it takes or gives.
  std::vector<Field> fields;
  /// The rank of each enclosing loop's header, outermost first, and then the
  /// site's own. What runs later has a higher rank, but for back edges.
  llvm::SmallVector<uint32_t> ranks;
};

/// Stage inputs or outputs, by their packed row and column.
using Registers = std::map<std::pair<uint32_t, uint32_t>, double>;

struct Shader {
  std::string path, stage;
  std::array<uint32_t, 3> threads{1, 1, 1};
  /// The least, greatest and preferred number of lanes; 0 where not given.
  std::array<uint32_t, 3> waveSizes{};
  /// Whether a 16-bit value takes 32 bits in a buffer.
  bool hasMinimumPrecision = false;
  std::vector<Range> ranges;
  std::vector<Element> inputs, outputs;
  /// A patch's constants, or a mesh's outputs per primitive.
  std::vector<Element> shared;
  PrimitiveProperties primitives;

  std::deque<Site> sites;
  std::deque<std::string> groupshared;
  size_t localBytes = 0;
  bool keepsDenormals = false;
  /// `main` and `patch`, or a library's ray shaders by their names.
  std::map<std::string, Routine, std::less<>> routines;
  /// Keeps the machine code alive.
  std::shared_ptr<void> jit;

  /// What memory holds before it is written, and an `undef` operand. All its
  /// bytes are the same.
  uint64_t undefined = 0xCDCDCDCDCDCDCDCD;
  Harness *harness = nullptr;

  /// A register that nothing has written holds `undefined`.
  double readRegister(const Registers &registers,
                      std::pair<uint32_t, uint32_t> place) const;
  [[noreturn]] void fail(const llvm::Twine &why) const {
    runner::fail(path + ": " + why);
  }
};

/// Reads a container, or from a `.ll` file its module as LLVM's assembly.
std::unique_ptr<Shader> loadShader(const ShaderFile &file);

void readMetadata(llvm::Module &module, Shader &shader);

Scalar getScalar(llvm::Type *type);
/// Empty if the code does not show what `pointer` points to.
std::vector<Field> getFields(const llvm::Value *pointer,
                             const llvm::DataLayout &layout);

/// Makes a library's handles as other shaders do: by a range and an index.
void resolveLibraryHandles(llvm::Function &function, const Shader &shader);

/// Turns each routine into host code that calls the runtime: a function of the
/// type of `Routine::code`, named `run.` and the routine's name.
void retarget(llvm::Module &module, Shader &shader);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_SHADER_H
