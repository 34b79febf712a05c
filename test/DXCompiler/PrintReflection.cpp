// Asks Direct3D's reflection for all that it knows.

#include "PrintReflection.h"

#include <ostream>

using namespace mlir::hlslres::dxc;

static void printType(IType &type, unsigned depth, std::ostream &os) {
  TypeDescription own{};
  type.describe(&own);
  os << own.name << ", class " << own.shape << ", type " << own.component
     << ", " << own.rows << 'x' << own.columns << '[' << own.elements << "] at "
     << own.offset << '\n';
  for (uint32_t index = 0; index < own.members && depth < 8; ++index) {
    os << std::string(2 * depth, ' ') << type.getMemberName(index) << ": ";
    printType(*type.getMember(index), depth + 1, os);
  }
}

/// `owner` is a shader or a function.
template <typename Owner, typename Description>
static void printResources(Owner &owner, const Description &counts,
                           std::ostream &os) {
  for (uint32_t index = 0; index < counts.bindings; ++index) {
    BindingDescription own{};
    owner.getBinding(index, &own);
    owner.findBinding(own.name, &own);
    os << "binding " << own.name << ": kind " << own.kind << ", register "
       << own.first << '[' << own.count << "] space " << own.space << ", flags "
       << own.flags << ", returns " << own.returnType << ", dimension "
       << own.dimension << ", samples " << int32_t(own.samples) << '\n';
  }
  for (uint32_t index = 0; index < counts.buffers; ++index) {
    BufferDescription own{};
    IBuffer *buffer = owner.getBuffer(index);
    buffer->describe(&own);
    os << "buffer " << own.name << ": kind " << own.kind << ", size "
       << own.size << '\n';
    for (uint32_t place = 0; place < own.variables; ++place) {
      VariableDescription variable{};
      buffer->getVariable(place)->describe(&variable);
      os << "  " << variable.name << ": " << variable.size << " bytes at "
         << variable.offset << (variable.flags ? ", used, " : ", ");
      printType(*buffer->getVariable(place)->getType(), 2, os);
    }
  }
}

void printShader(IShader &shader, std::ostream &os) {
  ShaderDescription own{};
  shader.describe(&own);
  os << "shader " << std::hex << own.version << std::dec << " by "
     << own.creator << ": " << shader.getThreads(nullptr, nullptr, nullptr)
     << " threads, features " << shader.getFeatures() << ", "
     << own.counts.samples << " samples, " << own.counts.loads << " loads, "
     << own.stores << " stores\n";
  printResources(shader, own, os);
  for (uint32_t index = 0; index < own.inputs + own.outputs; ++index) {
    ParameterDescription element{};
    if (index < own.inputs)
      shader.getInput(index, &element);
    else
      shader.getOutput(index - own.inputs, &element);
    os << (index < own.inputs ? "input " : "output ") << element.semantic
       << element.index << ": row " << element.row << ", value "
       << element.systemValue << ", type " << element.component << ", mask "
       << +element.mask << ", usage " << +element.usage << '\n';
  }
  VariableDescription absent{};
  if (!isFailure(
          shader.findBuffer("absent")->findVariable("x")->describe(&absent)))
    os << "what is absent has a description\n";
}

void printLibrary(IShaderLibrary &library, std::ostream &os) {
  LibraryDescription counts{};
  library.describe(&counts);
  for (uint32_t index = 0; index < counts.functions; ++index) {
    FunctionDescription own{};
    library.getFunction(index)->describe(&own);
    os << "function " << own.name << ": " << std::hex << own.version << std::dec
       << '\n';
    printResources(*library.getFunction(index), own, os);
  }
}
