// Goes through a file, and reports errors with the templates around them.

#include "Sema.h"

namespace mlir::hlslres::frontend {

Sema::Sema(Source &source, Arena &arena, TypeTable &types,
           const FrontEndOptions &options)
    : source(source), arena(arena), types(types), options(options),
      rules(options.languageVersion, options.isBackwardCompatible),
      errorType(types.get(SourceType::Error)), fileScope(makeScope(nullptr)),
      scope(fileScope) {}

/// Whether `vk` stands anywhere but at the start of an attribute.
static bool mayNameVulkan(Source &source) {
  const Word *name = source.words.get("vk");
  ArrayRef<Token> tokens = source.tokens;
  for (auto [index, token] : llvm::enumerate(tokens))
    if (token.word == name &&
        (index < 2 || tokens[index - 1].kind != tok::l_square ||
         tokens[index - 2].kind != tok::l_square))
      return true;
  return false;
}

Program Sema::check(ArrayRef<const syntax::Decl *> file) {
  body.function = outsideFunctions = arena.make<Function>();
  if (mayNameVulkan(source) && source.isForVulkan()) {
    auto *vulkan =
        arena.make<Entity>(Entity::Namespace, source.words.get("vk"));
    vulkan->scope = vulkanScope = makeScope(fileScope, vulkan->name);
    declare(vulkan);
  }
  for (const syntax::Decl *declaration : file)
    checkDeclaration(*declaration);
  if (looseGlobals)
    TypeTable::complete(*looseGlobals->type);
  checkWaitingBodies();
  if (!source.hasErrors())
    findRoots();
  if (!source.hasErrors())
    checkRecursion();
  return std::move(program);
}

void Sema::error(Position at, const Twine &text) {
  constexpr unsigned maxShown = 8;
  if (quietErrors) {
    ++*quietErrors;
    return;
  }
  source.error(at, text);
  unsigned numShown = 0;
  for (const Instantiation *level = instantiation;
       level && numShown++ < maxShown; level = level->outer)
    source.note(level->requestedAt, "in the instance of '" +
                                        level->origin->getName() +
                                        "' that is requested here");
}

Expr *Sema::fail(Position at, const Twine &text) {
  error(at, text);
  return makeInvalid(at);
}

TypePtr Sema::failType(Position at, const Twine &text) {
  error(at, text);
  return errorType;
}

void Sema::warn(Position at, StringRef name, const Twine &text) {
  if (!quietErrors)
    source.warn(at, name, text);
}

void Sema::note(Position at, const Twine &text) {
  if (!quietErrors)
    source.note(at, text);
}

bool Sema::tryQuietly(function_ref<void()> attempt) {
  unsigned count = 0;
  llvm::SaveAndRestore quiet(quietErrors, &count);
  attempt();
  return count == 0;
}

llvm::SaveAndRestore<unsigned> Sema::nest(Position at) {
  if (depth == limits::nestingThroughCalls) {
    source.error(at, "code is nested more than " +
                         Twine(limits::nestingThroughCalls) +
                         " deep, with the templates that it uses");
    source.giveUp();
  }
  return {depth, depth + 1};
}

StringRef Sema::save(const Twine &text) {
  SmallString<64> buffer;
  return source.words.get(text.toStringRef(buffer))->text;
}

} // namespace mlir::hlslres::frontend
