// Syntax and verifiers of the attributes.

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::VersionTuple;

template <>
struct mlir::FieldParser<VersionTuple> {
  static FailureOr<VersionTuple> parse(AsmParser &parser) {
    SMLoc loc = parser.getCurrentLocation();
    std::string text;
    if (parser.parseString(&text))
      return failure();
    VersionTuple version;
    if (version.tryParse(text) || !version.getMinor() || version.getSubminor())
      return parser.emitError(loc, "expected a version such as \"1.3\", not \"")
             << text << "\"";
    return version;
  }
};

#include "HLSLRes/Dialect/HLSLRes/Enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "HLSLRes/Dialect/HLSLRes/Attributes.cpp.inc"

void HLSLResDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "HLSLRes/Dialect/HLSLRes/Attributes.cpp.inc"
      >();
}

static ParseResult parseUnsigned(AsmParser &parser,
                                 std::optional<uint32_t> &result) {
  SMLoc loc = parser.getCurrentLocation();
  int64_t value = 0;
  if (parser.parseInteger(value))
    return failure();
  if (!llvm::isUInt<32>(value))
    return parser.emitError(loc, "expected a number from 0 to 4294967295, not ")
           << value;
  result = value;
  return success();
}

Attribute BindingAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  std::optional<uint32_t> number, space;
  if (parser.parseLess())
    return {};
  bool hasSpace = succeeded(parser.parseOptionalKeyword("space"));
  if (!hasSpace) {
    if (parseUnsigned(parser, number))
      return {};
    hasSpace = succeeded(parser.parseOptionalComma());
    if (hasSpace && parser.parseKeyword("space"))
      return {};
  }
  if ((hasSpace && parseUnsigned(parser, space)) || parser.parseGreater())
    return {};
  return parser.getChecked<BindingAttr>(loc, parser.getContext(), number,
                                        space);
}

void BindingAttr::print(AsmPrinter &printer) const {
  printer << '<';
  if (getNumber())
    printer << *getNumber() << (getSpace() ? ", " : "");
  if (getSpace())
    printer << "space " << *getSpace();
  printer << '>';
}

LogicalResult BindingAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                  std::optional<uint32_t> number,
                                  std::optional<uint32_t> space) {
  if (!number && !space)
    return emitError() << "a binding needs a number or a space";
  return success();
}

LogicalResult ProfileAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                  VersionTuple shaderModel,
                                  VersionTuple validator, VersionTuple vulkan,
                                  ProfileFlags) {
  auto check = [&](StringRef what, VersionTuple version,
                   unsigned major) -> LogicalResult {
    if (version.getMajor() == major && version.getMinor())
      return success();
    return emitError() << what << " must be " << major << ".x, not "
                       << version.getAsString();
  };
  return success(succeeded(check("the shader model", shaderModel, 6)) &&
                 succeeded(check("the validator version", validator, 1)) &&
                 succeeded(check("the Vulkan version", vulkan, 1)));
}

LogicalResult LoopHintAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                   LoopHint kind, uint32_t count) {
  if (kind == LoopHint::Loop && count != 0)
    return emitError() << "only 'unroll' takes a count, but 'loop' has "
                       << count;
  return success();
}

LogicalResult FieldAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                StringAttr, std::optional<uint32_t>, StringAttr,
                                bool, uint32_t, ArrayAttr fields) {
  if (fields && !llvm::all_of(fields, llvm::IsaPred<FieldAttr>))
    return emitError() << "each of 'fields' must be a #hlslres.field";
  return success();
}

ProfileAttr ProfileAttr::lookup(Operation *op) {
  MLIRContext *context = op->getContext();
  for (; op; op = op->getParentOp())
    if (auto profile = dyn_cast_or_null<ProfileAttr>(
            op->getDiscardableAttr(HLSLResDialect::profileAttrName)))
      return profile;
  return get(context, VersionTuple(6, 5), VersionTuple(1, 8),
             VersionTuple(1, 0), ProfileFlags::None);
}

uint32_t StageStateAttr::getNumInputVertices() const {
  if (getInputVertices())
    return getInputVertices();
  switch (getInput()) {
  case Primitive::None:
    return 0;
  case Primitive::Line:
    return 2;
  case Primitive::Triangle:
    return 3;
  case Primitive::LineAdjacent:
  case Primitive::Quad:
    return 4;
  case Primitive::TriangleAdjacent:
    return 6;
  default:
    return 1;
  }
}
