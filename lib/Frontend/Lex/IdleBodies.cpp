// Finds bodies and calls by tokens and names alone. What it does not recognise
// counts as a declaration, whose every word may be a call.

#include "IdleBodies.h"

#include "SourceCache.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/bit.h"

namespace mlir::hlslres::frontend {

static uint64_t mixKey(uint64_t key, uint64_t more) {
  return (llvm::rotl(key, 29) ^ more) * 0x9E3779B97F4A7C15;
}

static uint64_t mixKey(uint64_t key, const Token &token) {
  return mixKey(key, uint64_t(token.kind) << 32 |
                         (token.word ? token.word->hash : 0));
}

/// Whether the tokens end with `)`, `) const` or `) : SEMANTIC`.
static bool endsWithParameters(ArrayRef<Token> tokens) {
  if (tokens.size() > 2 && tokens.back().kind == tok::identifier)
    tokens = tokens.drop_back(tokens.end()[-2].kind == tok::colon ? 2 : 1);
  return !tokens.empty() && tokens.back().kind == tok::r_paren;
}

std::vector<const Word *> IdleBodies::scan(ArrayRef<Token> tokens,
                                           uint64_t context) {
  std::vector<const Word *> words;
  // In `words`, the name before the last outermost parenthesis.
  std::optional<size_t> name;
  unsigned braces = 0, parentheses = 0;
  size_t numFinished = 0;
  for (Position at = 0; at < tokens.size(); ++at) {
    const Token &token = tokens[at];
    if (token.kind == tok::identifier) {
      words.push_back(token.word);
    } else if (token.kind == tok::l_paren && parentheses++ == 0) {
      bool isNamed = at > 1 && tokens[at - 1].is(Keyword::None) &&
                     !tokens[at - 2].is(Keyword::Operator);
      name = isNamed ? std::optional(words.size() - 1) : std::nullopt;
    } else if (token.kind == tok::r_paren) {
      parentheses -= parentheses != 0;
    } else if (token.kind == tok::l_brace && name && parentheses == 0 &&
               endsWithParameters(tokens.take_front(at))) {
      Body body{std::exchange(words[*name], nullptr), at, at, context};
      for (unsigned open = 1; open != 0 && at + 1 < tokens.size();) {
        const Token &inner = tokens[++at];
        open += (inner.kind == tok::l_brace) - (inner.kind == tok::r_brace);
        body.key = mixKey(body.key, inner);
      }
      body.close = at;
      bodies.push_back(body);
      name.reset();
    } else {
      braces += token.kind == tok::l_brace;
      braces -= braces != 0 && token.kind == tok::r_brace;
    }
    context = mixKey(context, token);
    // A method sees the members that follow it. The set keeps two keys itself.
    for (; braces == 0 && numFinished < bodies.size(); ++numFinished)
      bodies[numFinished].key = mixKey(bodies[numFinished].key, context) >> 1;
  }
  bodies.resize(numFinished);
  return words;
}

void IdleBodies::markIdle(ArrayRef<Token> tokens,
                          std::vector<const Word *> mentioned) {
  DenseMap<const Word *, SmallVector<Body *, 1>> byName(bodies.size());
  llvm::BitVector isUnmet;
  for (Body &body : bodies) {
    byName[body.name].push_back(&body);
    isUnmet.resize(std::max<size_t>(isUnmet.size(), body.name->number + 1));
    isUnmet.set(body.name->number);
  }
  while (!mentioned.empty()) {
    const Word *word = mentioned.back();
    mentioned.pop_back();
    if (!word || word->number >= isUnmet.size() || !isUnmet[word->number])
      continue;
    isUnmet.reset(word->number);
    for (Body *body : byName[word])
      for (const Token &token :
           tokens.slice(body->open, body->close - body->open))
        if (token.word)
          mentioned.push_back(token.word);
  }
  for (Body &body : bodies)
    body.isIdle = isUnmet[body.name->number];
}

void IdleBodies::find(ArrayRef<Token> tokens, const Word *entry,
                      uint64_t context, SourceCache &cache) {
  std::vector<const Word *> mentioned = scan(tokens, context);
  mentioned.push_back(entry);
  markIdle(tokens, std::move(mentioned));
  std::lock_guard lock(cache.bodiesMutex);
  for (Body &body : bodies)
    body.isIdle = body.isIdle && cache.cleanBodies.contains(body.key);
}

/// The number of bodies if none opens there.
size_t IdleBodies::getIndex(Position open) const {
  auto found = llvm::partition_point(
      bodies, [&](const Body &body) { return body.open < open; });
  return found != bodies.end() && found->open == open ? found - bodies.begin()
                                                      : bodies.size();
}

std::optional<Position> IdleBodies::getEndIfIdle(Position open) const {
  size_t index = getIndex(open);
  if (index == bodies.size() || !bodies[index].isIdle)
    return std::nullopt;
  return bodies[index].close;
}

void IdleBodies::noteParsed(Position open) {
  if (size_t index = getIndex(open); index != bodies.size())
    bodies[index].isParsed = true;
}

void IdleBodies::noteChecked(Position open) {
  if (size_t index = getIndex(open); index != bodies.size())
    bodies[index].isChecked = isLearning;
}

void IdleBodies::teach(SourceCache &cache) const {
  constexpr size_t maxKeys = 1 << 17;
  std::lock_guard lock(cache.bodiesMutex);
  if (cache.cleanBodies.size() > maxKeys)
    cache.cleanBodies.clear();
  for (const Body &body : bodies)
    if (body.isParsed && body.isChecked)
      cache.cleanBodies.insert(body.key);
}

} // namespace mlir::hlslres::frontend
