// The symbols that stand for resources.

#include "Target/DXIL/Reflection/Annotations.h"
#include "Target/DXIL/Translate.h"

namespace mlir::hlslres::dxil {

static const typed::Type *getTexelType(const ResourceShape &shape,
                                       typed::Program &program) {
  StringRef name = stringifyComponentType(shape.element);
  unsigned width = name.ends_with("16") ? 16 : name.ends_with("64") ? 64 : 32;
  const typed::Type *scalar =
      program.getType(shape.element < ComponentType::F16 ? typed::Type::Integer
                                                         : typed::Type::Float,
                      width);
  return shape.components == 1
             ? scalar
             : program.getType(typed::Type::Vector, shape.components, scalar);
}

// The validator reads two facts off the symbol's type: whether it is an array,
// and the components of a texel, from the struct's first member. Without a
// reflection part, the struct's size passes for a structured buffer's stride.
static const typed::Type *getSymbolType(ResourceOp resource, StringRef suffix,
                                        typed::Program &program) {
  ResourceShape shape = resource.getShape();
  SmallString<48> name{"class.", stringifyResourceKind(shape.kind)};
  const typed::Type *member = program.getInteger(32);
  if (shape.isTyped()) {
    name.append({".", stringifyComponentType(shape.element), "x",
                 std::to_string(shape.components)});
    member = getTexelType(shape, program);
  } else if (shape.kind == ResourceKind::StructuredBuffer) {
    name.append({".", std::to_string(shape.bytes)});
    unsigned unit = shape.bytes % 4 ? 2 : 4;
    member = program.getType(typed::Type::Array, shape.bytes / unit,
                             program.getInteger(8 * unit));
  }
  name += suffix;
  return program.getStruct(name, member);
}

ResourceSymbols::ResourceSymbols(const Shader &shader, typed::Program &program,
                                 Purpose purpose)
    : program(program) {
  TypeAnnotations annotations(program);
  DenseSet<Operation *> loaded;
  if (shader.isLibrary && purpose == Purpose::Code)
    shader.module->walk([&](CreateHandleForLibOp op) {
      loaded.insert(shader.findResource(op));
    });
  for (ResourceOp resource : shader.listResources()) {
    auto repeat = [&](const typed::Type *type) {
      uint32_t range = resource.getRange(), dimensions = range != 1;
      if (purpose == Purpose::Reflection)
        dimensions = resource.getDimensions().value_or(dimensions);
      for (; dimensions > 1; --dimensions)
        type = program.getType(typed::Type::Array, 1, type);
      return dimensions == 0
                 ? type
                 : program.getType(typed::Type::Array,
                                   range == ResourceOp::unbounded ? 0 : range,
                                   type);
    };
    Symbol &symbol = symbols[resource];
    if (purpose == Purpose::Reflection && resource.getVariables()) {
      symbol.described = repeat(annotations.getBuffer(resource));
      continue;
    }
    // In a library, the validator refuses a variable that nothing loads, and
    // tells the resources without one apart by their types.
    bool isLoaded = loaded.contains(resource);
    std::string suffix = shader.isLibrary && !isLoaded
                             ? "." + std::to_string(symbols.size())
                             : "";
    symbol.described = repeat(getSymbolType(resource, suffix, program));
    if (!isLoaded)
      continue;
    const typed::Type *handle = program.getStruct(
        "dx.types.Handle", program.getPointer(program.getInteger(8)));
    // No variable of the source can have such a name.
    std::string name = ("\01?" + resource.getResourceName() + "@@").str();
    while (!names.insert(name).second)
      name += std::to_string(names.size());
    typed::Global &global = program.addGlobal(
        name, shader.shaderModel >= 6 ? repeat(handle) : symbol.described, 0);
    global.isConstant = true;
    global.alignment = 4;
    symbol.global = &global;
  }
  annotations.finish();
}

const typed::Value *ResourceSymbols::getDescribed(ResourceOp resource) {
  Symbol symbol = symbols.lookup(resource);
  const typed::Type *pointer = program.getPointer(symbol.described);
  if (!symbol.global)
    return program.getUndef(pointer);
  return symbol.global->type == pointer
             ? symbol.global
             : program.getCast(symbol.global, pointer);
}

} // namespace mlir::hlslres::dxil
