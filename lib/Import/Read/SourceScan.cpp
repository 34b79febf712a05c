// Skims the declarations of preprocessed HLSL, skipping every function's body.

#include "SourceScan.h"

#include "WrittenConstants.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {
class Skimmer {
public:
  explicit Skimmer(SourceScan &scan) : scan(scan) {}
  Error skimScope(Tokens tokens, const std::string &prefix, unsigned depth);

private:
  Error readAttributes(Tokens list, WrittenDeclaration &declaration);
  void readAnnotation(Tokens &tokens, WrittenDeclaration &declaration);
  std::optional<MatrixSize> readMatrixSize(Tokens type);
  void addSpecifiers(Tokens type, WrittenDeclaration &declaration);
  Error skimFunction(Tokens head, Tokens parameters, WrittenDeclaration result);
  Error skimDeclarators(Tokens &tokens, const std::string &prefix,
                        WrittenDeclaration shared);

  SourceScan &scan;
  WrittenConstants constants;
  StringMap<MatrixSize> matrixAliases;
  StringMap<SmallVector<StringRef, 2>> aliasSpecifiers;
  unsigned rank = 0;
  unsigned structDepth = 0;
  unsigned bufferDepth = 0;
};

Error Skimmer::readAttributes(Tokens list, WrittenDeclaration &declaration) {
  if (startsWith(list, "["))
    list = takeGroup(list);
  for (; !list.empty(); consume(list, ",")) {
    Tokens attribute = takeUntil(list, ",");
    if (attribute.size() == 1)
      declaration.specifiers.push_back(attribute[0].text);
    if (consume(attribute, "WaveSize"))
      for (Tokens sizes = takeGroup(attribute); !sizes.empty();)
        declaration.waveSize.push_back(
            constants.evaluateArgument(sizes).value_or(0));
    if (!consume(attribute, "vk") || !consume(attribute, "::") ||
        attribute.empty())
      continue;
    const Token &name = attribute.consume_front();
    if (name.text == "builtin" && attribute.size() > 1)
      declaration.vulkanBuiltIn = attribute[1].text.trim('"');
    if (name.text == "image_format" && attribute.size() > 1)
      declaration.imageFormat = {attribute[1].text.trim('"'), name.position};
    if (name.text.starts_with("ext_decorate") ||
        is_contained({"index", "early_and_late_tests", "post_depth_coverage",
                      "spvexecutionmode", "ext_storage_class"},
                     name.text))
      declaration.unsupportedAttribute = {name.text, name.position};
    auto *target = StringSwitch<std::optional<uint32_t> *>(name.text)
                       .Case("binding", &declaration.vulkan.number)
                       .Case("counter_binding", &declaration.vulkanCounter)
                       .Case("offset", &declaration.vulkanOffset)
                       .Case("location", &declaration.vulkanLocation)
                       .Default(nullptr);
    if (!target)
      continue;
    Tokens arguments = takeGroup(attribute);
    bool isKnown =
        (*target = constants.evaluateArgument(arguments)).has_value();
    if (!arguments.empty())
      isKnown &=
          (declaration.vulkan.space = constants.evaluateArgument(arguments))
              .has_value();
    if (!isKnown)
      return errorAt(name.position,
                     "the arguments of 'vk::" + name.text +
                         "' may only add, subtract, multiply and divide "
                         "integers, enumerators and 'static const' integers");
  }
  return Error::success();
}

void Skimmer::readAnnotation(Tokens &tokens, WrittenDeclaration &declaration) {
  if (tokens.empty())
    return;
  StringRef kind = tokens.consume_front().text;
  if (!startsWith(tokens, "("))
    return;
  WrittenBinding binding;
  char letter = 0;
  for (const Token &token : takeGroup(tokens)) {
    StringRef word = token.text;
    uint32_t number = 0;
    if (word.consume_front("space") && !word.getAsInteger(10, number)) {
      binding.space = number;
    } else if (word.size() > 1 && !word.drop_front().getAsInteger(10, number)) {
      letter = toLower(word[0]);
      binding.number = number;
      if (letter == 'c')
        declaration.offset = 16 * number;
    } else if (declaration.offset && token.isName()) {
      *declaration.offset += 4 * (StringRef("xyzwrgba").find(word) % 4);
    }
  }
  if (kind == "register" && letter != 'c')
    declaration.registers[letter] = binding;
}

std::optional<MatrixSize> Skimmer::readMatrixSize(Tokens type) {
  std::optional<MatrixSize> size;
  std::optional<bool> isRowMajor;
  bool packsRows = !type.empty() && type[0].packsRows;
  while (!type.empty()) {
    StringRef word = type.consume_front().text;
    if (word == "row_major" || word == "column_major")
      isRowMajor = word == "row_major";
    Tokens arguments =
        startsWith(type, "<") ? takeTemplateArguments(type) : Tokens();
    StringRef shape = word.take_back(3);
    if (auto alias = matrixAliases.find(word); alias != matrixAliases.end()) {
      size = alias->second;
    } else if (word == "matrix") {
      arguments = arguments.drop_back(!arguments.empty());
      (void)takeUntil(arguments, ",");
      consume(arguments, ",");
      auto next = [&] {
        return arguments.empty() ? 4 : constants.evaluateArgument(arguments);
      };
      std::optional<uint32_t> rows = next(), columns = next();
      if (rows && columns)
        size = MatrixSize{*rows, *columns};
    } else if (word.size() > 3 && isDigit(shape[0]) && shape[1] == 'x' &&
               isDigit(shape[2])) {
      size = MatrixSize{unsigned(shape[0] - '0'), unsigned(shape[2] - '0')};
    }
  }
  if (size)
    size->isRowMajor = isRowMajor.value_or(size->isRowMajor || packsRows);
  return size;
}

void Skimmer::addSpecifiers(Tokens type, WrittenDeclaration &declaration) {
  auto add = [&](StringRef word) {
    if (!is_contained(declaration.specifiers, word))
      declaration.specifiers.push_back(word);
  };
  for (const Token &token : type) {
    add(token.text);
    for (StringRef word : aliasSpecifiers.lookup(token.text))
      if (word != "typedef")
        add(word);
  }
}

Error Skimmer::skimFunction(Tokens head, Tokens parameters,
                            WrittenDeclaration result) {
  unsigned position = 0;
  auto add = [&](WrittenDeclaration declaration, Tokens words) {
    addSpecifiers(words, declaration);
    scan.variables[(head.back().text + "(" + Twine(position++) + ")").str()] =
        declaration;
  };
  add(result, head.drop_back());
  while (!parameters.empty()) {
    WrittenDeclaration parameter;
    while (startsWith(parameters, "["))
      if (Error error = readAttributes(takeGroup(parameters), parameter))
        return error;
    Tokens words = takeUntil(parameters, ",<:=");
    add(parameter,
        words.drop_back(!words.empty() && !startsWith(parameters, "<")));
    if (startsWith(parameters, "<"))
      (void)takeTemplateArguments(parameters);
    (void)takeUntil(parameters, ",");
    consume(parameters, ",");
  }
  return Error::success();
}

Error Skimmer::skimDeclarators(Tokens &tokens, const std::string &prefix,
                               WrittenDeclaration shared) {
  for (bool isFirst = true;; isFirst = false) {
    Tokens head = tokens;
    while (!tokens.empty() &&
           (tokens[0].isName() || startsWith(tokens, "::"))) {
      tokens.consume_front();
      if (startsWith(tokens, "<") &&
          head[head.size() - tokens.size() - 1].text != "operator")
        (void)takeTemplateArguments(tokens);
    }
    head = head.drop_back(tokens.size());
    if (head.empty() || startsWith(tokens, "(") ||
        head.back().text == "operator") {
      if (!head.empty() && !structDepth && startsWith(tokens, "("))
        if (Error error = skimFunction(head, takeGroup(tokens), shared))
          return error;
      (void)takeUntil(tokens, ";{");
      (void)takeGroup(tokens);
      return Error::success();
    }
    if (isFirst) {
      shared.matrix = readMatrixSize(head.drop_back());
      addSpecifiers(head.drop_back(), shared);
      shared.isStatic = is_contained(shared.specifiers, "static");
    }

    StringRef name = head.back().text;
    WrittenDeclaration declaration = shared;
    declaration.position = head.back().position;
    declaration.isInConstantBuffer = bufferDepth != 0;
    declaration.packsRows = head.back().packsRows;
    declaration.rank = ++rank;
    while (startsWith(tokens, "[")) {
      Tokens inside = takeGroup(tokens);
      if (startsWith(inside, "["))
        if (Error error = readAttributes(inside, declaration))
          return error;
    }
    (void)takeUntil(tokens, ":=,;{");
    while (consume(tokens, ":"))
      readAnnotation(tokens, declaration);
    bool isAlias = is_contained(shared.specifiers, "typedef");
    if (consume(tokens, "=")) {
      Tokens value = takeUntil(tokens, head[0].text == "using" ? ";" : ",;");
      if (head[0].text == "using") {
        isAlias = true;
        declaration.matrix = readMatrixSize(value);
        addSpecifiers(value, declaration);
      } else if (std::optional<uint32_t> number =
                     constants.evaluateArgument(value)) {
        constants.add(name, *number);
      }
    }
    if (!isAlias && structDepth) {
      scan.members[(name + ":" + Twine(declaration.position.line)).str()] =
          declaration;
      auto entry =
          scan.variables.try_emplace(prefix + name.str(), declaration).first;
      size_t owner = StringRef(prefix).drop_back(2).rfind(':') + 1;
      scan.ownMembers[entry->first().substr(owner)] = &entry->second;
    } else if (!isAlias) {
      auto entry =
          scan.variables.try_emplace(prefix + name.str(), declaration).first;
      entry->second.scope = prefix;
      if (auto &namesakes = scan.unqualified[name];
          !declaration.isStatic && !is_contained(namesakes, &entry->second))
        namesakes.push_back(&entry->second);
    } else {
      aliasSpecifiers[name] = declaration.specifiers;
      if (declaration.matrix)
        matrixAliases[name] = *declaration.matrix;
    }
    (void)takeUntil(tokens, ",;");
    if (!consume(tokens, ",")) {
      consume(tokens, ";");
      return Error::success();
    }
  }
}

Error Skimmer::skimScope(Tokens tokens, const std::string &prefix,
                         unsigned depth) {
  while (!tokens.empty() && depth <= maxBrackets) {
    WrittenDeclaration declaration;
    while (startsWith(tokens, "["))
      if (Error error = readAttributes(takeGroup(tokens), declaration))
        return error;
    if (consume(tokens, "template")) {
      (void)takeTemplateArguments(tokens);
      continue;
    }
    Tokens rest = tokens;
    Tokens head = takeUntil(rest, "{;=");
    const Token *keyword = find_if(head, [](const Token &token) {
      return is_contained({"namespace", "cbuffer", "tbuffer", "struct", "class",
                           "enum", "export", "("},
                          token.text);
    });
    if (keyword == head.end() || !startsWith(rest, "{") ||
        keyword->text == "(" ||
        (keyword->text == "export" && head.size() > 1)) {
      if (Error error = skimDeclarators(tokens, prefix, declaration))
        return error;
      continue;
    }

    head = Tokens(keyword + 1, head.end());
    Tokens body = takeGroup(rest);
    tokens = rest;
    std::string inner = prefix;
    if (keyword->text == "enum") {
      constants.addEnumerators(body);
      continue;
    }
    // Clang would make a cbuffer of it.
    if (keyword->text == "tbuffer")
      return errorAt(keyword->position, "'tbuffer' is not supported");
    if (keyword->text == "cbuffer" && !head.empty()) {
      const Token &name = head.consume_front();
      declaration.position = name.position;
      declaration.scope = prefix;
      declaration.rank = ++rank;
      while (consume(head, ":"))
        readAnnotation(head, declaration);
      scan.constantBuffers[name.text].push_back(declaration);
    } else {
      for (const Token &token : takeUntil(head, ":<"))
        inner += token.text;
      if (any_of(head, [](const Token &token) { return token.text == ":"; }))
        scan.derivedStructs.insert(inner);
      inner += "::";
    }
    bool isStruct = keyword->text == "struct" || keyword->text == "class";
    bool isBuffer = keyword->text == "cbuffer";
    structDepth += isStruct;
    bufferDepth += isBuffer;
    if (Error error = skimScope(body, inner, depth + 1))
      return error;
    structDepth -= isStruct;
    bufferDepth -= isBuffer;
    if (isStruct)
      if (Error error = skimDeclarators(tokens, prefix, declaration))
        return error;
  }
  return Error::success();
}

Expected<std::unique_ptr<SourceScan>> SourceScan::create(const Module &module) {
  const NamedMDNode *list = module.getNamedMetadata("hlslres.source");
  const MDNode *node =
      list && list->getNumOperands() ? list->getOperand(0) : nullptr;
  auto *text = node && node->getNumOperands()
                   ? dyn_cast_if_present<MDString>(node->getOperand(0))
                   : nullptr;
  if (!text)
    return nullptr;
  auto scan = std::make_unique<SourceScan>();
  std::vector<Token> tokens = tokenize(text->getString(), scan->fileNames);
  scan->hasRowMajor = any_of(tokens, [](const Token &token) {
    return token.packsRows || token.text == "row_major";
  });
  scan->hasPrecise = any_of(
      tokens, [](const Token &token) { return token.text == "precise"; });
  scan->isForVulkan = startsWith(tokens, "__vulkan");
  if (Error error = Skimmer(*scan).skimScope(tokens, "", 0))
    return error;
  return scan;
}

const WrittenDeclaration *SourceScan::lookup(StringRef name) const {
  auto found = variables.find(name);
  return found == variables.end() ? nullptr : &found->second;
}

const WrittenDeclaration *
SourceScan::lookupMember(StringRef owner, const DIDerivedType &member) const {
  if (const WrittenDeclaration *named =
          lookup((owner + "::" + member.getName()).str());
      named && named->position.line == member.getLine())
    return named;
  auto found =
      members.find((member.getName() + ":" + Twine(member.getLine())).str());
  return found == members.end() ? nullptr : &found->second;
}

const WrittenDeclaration *SourceScan::lookupResource(StringRef name) const {
  ArrayRef<const WrittenDeclaration *> namesakes = lookupNamesakes(name);
  return namesakes.size() == 1 ? namesakes[0] : lookup(name);
}

ArrayRef<const WrittenDeclaration *>
SourceScan::lookupNamesakes(StringRef name) const {
  auto found = unqualified.find(name);
  if (found == unqualified.end())
    return {};
  return found->second;
}

const WrittenDeclaration *
SourceScan::lookupPart(const WrittenDeclaration &whole, StringRef path) const {
  const WrittenDeclaration *part = &whole;
  for (StringRef step : split(path, '.')) {
    if (step.empty() || isDigit(step[0]))
      continue;
    // An inherited member is spelled `Base::name`.
    const WrittenDeclaration *member = nullptr;
    auto [base, name] = step.rsplit("::");
    for (StringRef type : part->specifiers)
      if (!member)
        member = ownMembers.lookup(
            name.empty()
                ? (type + "::" + step).str()
                : (base.substr(base.rfind(':') + 1) + "::" + name).str());
    if (!member)
      return part;
    part = member;
  }
  return part;
}

const WrittenDeclaration *
SourceScan::lookupConstantBuffer(StringRef name, unsigned occurrence) const {
  auto found = constantBuffers.find(name);
  return found == constantBuffers.end() || occurrence >= found->second.size()
             ? nullptr
             : &found->second[occurrence];
}

} // namespace llvm::hlslres
