// Declares the shader intrinsics that handwritten IR only calls.
//
// LLVM's parser does that too, but refuses every name and signature that its
// own version lacks.

#include "Import/Prepare/Operations.h"
#include "Import/Steps.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace llvm::hlslres {

/// Takes a quoted string, a bare word or one other character off `text`.
static StringRef takeToken(StringRef &text) {
  if (text.consume_front("\"")) {
    auto [content, rest] = text.split('"');
    text = rest;
    return content;
  }
  StringRef word = text.take_while(
      [](char c) { return isAlnum(c) || StringRef("._$-").contains(c); });
  text = text.substr(std::max<size_t>(word.size(), 1));
  return word;
}

SmallVector<GlobalVariable *> reserveIntrinsics(StringRef text,
                                                Module &module) {
  MapVector<StringRef, bool> isDeclared;
  bool isInHeader = false;
  while (!text.empty()) {
    char first = text.front();
    if (first == ';') {
      text = text.substr(text.find_first_of("\r\n"));
    } else if (first == '@') {
      text = text.drop_front();
      StringRef name = takeToken(text);
      if (name.starts_with("llvm.dx.") || name.starts_with("llvm.spv."))
        isDeclared[name] |= isInHeader || text.ltrim().starts_with("=");
      isInHeader = false;
    } else if (first == '%' || first == '!' || first == '"') {
      text = text.drop_front(first != '"');
      takeToken(text);
    } else {
      StringRef word = takeToken(text);
      isInHeader |=
          (word == "declare" || word == "define") && !text.starts_with(":");
    }
  }

  SmallVector<GlobalVariable *> placeholders;
  for (auto [name, hasHeader] : isDeclared)
    if (!hasHeader && !name.contains('\0'))
      placeholders.push_back(new GlobalVariable(
          module, Type::getInt32Ty(module.getContext()), /*isConstant=*/true,
          GlobalValue::ExternalLinkage, /*Initializer=*/nullptr, name));
  return placeholders;
}

Error declareIntrinsics(ArrayRef<GlobalVariable *> placeholders) {
  for (GlobalVariable *placeholder : placeholders) {
    std::string name = placeholder->getName().str();
    placeholder->setName("");
    // One name serves for all of an intrinsic's overloads.
    MapVector<FunctionType *, SmallVector<CallInst *>> overloads;
    for (Use &use : placeholder->uses()) {
      auto *call = dyn_cast<CallInst>(use.getUser());
      if (!call || !call->isCallee(&use))
        return errorAt(SourcePosition(),
                       "the intrinsic '" + name + "' may only be called");
      overloads[call->getFunctionType()].push_back(call);
    }
    for (auto &[type, calls] : overloads) {
      Function *function = Function::Create(type, GlobalValue::ExternalLinkage,
                                            name, placeholder->getParent());
      for (CallInst *call : reverse(calls))
        call->setCalledFunction(function);
      nameOperation(*function);
    }
    placeholder->eraseFromParent();
  }
  return Error::success();
}

} // namespace llvm::hlslres
