// Checks what follows a colon: semantics, registers and packoffsets.

#include "Frontend/Lex/Profiles.h"
#include "Frontend/Sema/Sema.h"

namespace mlir::hlslres::frontend {

void Sema::checkRegister(Variable &variable,
                         const syntax::Annotation &annotation) {
  if (annotation.profile &&
      !annotation.profile->text.starts_with(getProfile(options.stage).prefix))
    return;
  WrittenRegister result;
  if (annotation.detail && annotation.detail->text.substr(strlen("space"))
                               .getAsInteger(10, result.space.emplace()))
    return error(annotation.at,
                 "'" + annotation.detail->text + "' is no space");
  if (annotation.word) {
    StringRef text = annotation.word->text;
    result.letter = llvm::toLower(text.front());
    result.number = 0;
    if (text.size() > 1 && text.drop_front().getAsInteger(10, *result.number))
      return error(annotation.at, "'" + text + "' is no register, such as t0");
    if (annotation.offset) {
      Expr *offset = convert(checkExpr(*annotation.offset),
                             types.get(Scalar::UInt), /*isExplicit=*/true);
      if (offset->isConstant())
        *result.number += offset->constants[0].bits;
      else if (!offset->isInvalid())
        error(offset->at, "a register must be a constant");
    }
  }
  if (variable.storage != Variable::Uniform)
    return variable.storage == Variable::Field ||
                   variable.storage == Variable::Local
               ? error(annotation.at, "only a global can have a register")
               : void();

  TypePtr inner = variable.type->getInnermost();
  // A texture with its sampler may have the register of either.
  if (inner->object && inner->object->hasSampler && result.letter == 's')
    result.letter = 't';
  if (inner->object && !inner->object->isSkipped() &&
      inner->object->family <= ObjectClass::Sampler && result.letter &&
      result.letter != inner->object->getRegisterLetter()) {
    // DXC takes these for the registers of Direct3D 9.
    if (StringRef("bstu").contains(result.letter) ||
        inner->object->family == ObjectClass::ConstantBuffer)
      error(annotation.at, quote(variable.type) + " needs a '" +
                               Twine(inner->object->getRegisterLetter()) +
                               "' register");
    return;
  }
  if (result.letter == 'c' && !openBuffer) {
    constexpr uint32_t rowBytes = 16;
    variable.offset = llvm::SaturatingMultiply(*result.number, rowBytes);
    return;
  }
  // One for this stage goes before one for all.
  SmallVector<WrittenRegister> all(variable.registers);
  all.insert(annotation.profile ? all.begin() : all.end(), result);
  variable.registers = arena.copy(all);
}

void Sema::checkPackOffset(Variable &variable,
                           const syntax::Annotation &annotation) {
  constexpr uint32_t rowBytes = 16, numRows = 4096;
  if (!openBuffer || variable.storage != Variable::Uniform)
    return error(annotation.at,
                 "only a member of a cbuffer can have a packoffset");
  StringRef text = annotation.word->text;
  StringRef letter = annotation.detail ? annotation.detail->text : "x";
  uint32_t row = 0;
  size_t lane =
      letter.size() == 1 ? StringRef("xyzwrgba").find(letter) : StringRef::npos;
  if (!text.consume_front_insensitive("c") ||
      (!text.empty() && text.getAsInteger(10, row)) || row >= numRows ||
      lane == StringRef::npos)
    return error(annotation.at, "a packoffset is from c0 to c4095.w");
  variable.offset = row * rowBytes + lane % 4 * 4;
}

void Sema::checkAnnotations(Variable &variable,
                            const syntax::Declarator &declarator) {
  for (const syntax::Annotation &annotation : declarator.annotations) {
    if (annotation.kind == syntax::Annotation::Register) {
      checkRegister(variable, annotation);
    } else if (annotation.kind == syntax::Annotation::PackOffset) {
      checkPackOffset(variable, annotation);
    } else if (annotation.kind == syntax::Annotation::Access) {
      checkAccess(variable, annotation);
    } else if (!variable.semantic) {
      variable.semantic = annotation.word;
      variable.semanticAt = annotation.at;
    }
  }
}

} // namespace mlir::hlslres::frontend
