// Finds the entry point or a library's roots, and checks what only they show.

#include "Sema.h"

#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::hlslres::frontend {

void Sema::checkEntryPoint(Function &function, Stage stage) {
  if (const SourceAttribute *written = function.findAttribute("shader");
      written && written->text != stringifyEnum(stage))
    error(written->at, "'" + function.getName() + "' is a " + written->text +
                           " shader, but the profile is for a " +
                           stringifyEnum(stage) + " shader");
  bool hasGroups = hasThreadGroups(stage);
  const SourceAttribute *threads = function.findAttribute("numthreads");
  if (hasGroups && !threads)
    error(function.at,
          describeShader(stage) + " needs the attribute 'numthreads'");
  if (threads && hasGroups) {
    if (llvm::any_of(threads->numbers, [](int64_t count) { return count < 1; }))
      error(function.at, "'numthreads' takes positive numbers");
    else if (llvm::product_of(threads->numbers, 1.0) > INT32_MAX)
      error(function.at, "'numthreads' makes a group of 2^31 threads or more");
  }
  if (const SourceAttribute *size = function.findAttribute("wavesize")) {
    if (stage != Stage::Compute)
      error(size->at, "only a compute shader can have a 'WaveSize'");
    else if (options.minorModel < 6 && !source.isForVulkan())
      error(size->at, "'WaveSize' needs shader model 6.6");
    else if (llvm::any_of(size->numbers, [](int64_t lanes) {
               return lanes < 4 || lanes > 128 || !llvm::isPowerOf2_64(lanes);
             }))
      error(size->at, "'WaveSize' takes powers of 2 from 4 to 128");
  }
  if ((hasGroups || isRayStage(stage) || stage == Stage::Geometry) &&
      !function.type->is(SourceType::Void))
    error(function.at, describeShader(stage) + " returns nothing");
  program.roots.push_back({&function, stage, function.getName()});
  checkStage(program.roots.back());
}

static bool isExported(const Function &function,
                       const FrontEndOptions &options) {
  // A method that is defined in its struct is inline.
  bool isInline =
      hasAny(function.specifiers, Specifiers::Inline) ||
      (function.isMethod && !function.definition->name.isQualified());
  return hasAny(function.specifiers, Specifiers::Export) ||
         ((options.exportsByDefault || !options.exports.empty()) && !isInline &&
          !function.instantiation && !function.isInternal());
}

/// Keeps the roots that `-exports` names, under the names that it gives.
void Sema::applyExportList() {
  std::vector<Root> all = std::exchange(program.roots, {});
  llvm::StringSet<> names;
  Position end = source.tokens.size() - 1;
  for (StringRef list : options.exports) {
    for (StringRef item : llvm::split(list, ';')) {
      auto [given, own] = item.split('=');
      own = own.empty() ? given : own;
      auto isMeant = [own = own](const Root &root) {
        return own == root.name || own == root.function->fullName;
      };
      if (!item.empty() && llvm::none_of(all, isMeant))
        error(end, "-exports names '" + own +
                       "', which is no function of the library");
      for (StringRef name : llvm::split(given, ','))
        if (!name.empty() && !names.insert(name).second)
          error(end, "-exports has '" + name + "' twice");
        else
          for (Root root : llvm::make_filter_range(all, isMeant)) {
            root.name = name == own ? root.name : name;
            program.roots.push_back(root);
          }
    }
  }
}

void Sema::findLibraryRoots() {
  llvm::StringMap<const Function *> shaders;
  for (Function *function : definedFunctions) {
    const SourceAttribute *shader = function->findAttribute("shader");
    std::optional<Stage> stage =
        shader ? symbolizeStage(shader->text) : std::nullopt;
    if (shader && !stage)
      error(shader->at,
            shader->text == "node"
                ? Twine("'node' shaders, and so work graphs, are not supported")
                : "'" + shader->text + "' is no stage");
    else if (stage && !shaders.try_emplace(function->fullName, function).second)
      error(function->at,
            "the entry point '" + function->fullName + "' is overloaded");
    else if (stage)
      checkEntryPoint(*function, *stage);
    else if (isExported(*function, options))
      program.roots.push_back({function, std::nullopt, function->getName()});
  }
  // A patch function goes with its hull shader, and Vulkan links no functions.
  DenseSet<const Function *> patchFunctions;
  for (const Root &root : program.roots)
    patchFunctions.insert(root.patchFunction);
  llvm::erase_if(program.roots, [&](const Root &root) {
    return !root.stage && (options.exportsOnlyShaders ||
                           patchFunctions.contains(root.function) ||
                           (!shaders.empty() && source.isForVulkan()));
  });
  if (!options.exports.empty())
    applyExportList();
}

void Sema::findRoots() {
  if (!options.stage)
    return findLibraryRoots();
  Position end = source.tokens.size() - 1;
  SmallVector<Function *> found;
  for (Function *function : definedFunctions)
    if (function->fullName == options.entryPoint && !function->self &&
        !function->instantiation)
      found.push_back(function);
  if (found.empty())
    return error(end,
                 "the entry point '" + options.entryPoint + "' is not defined");
  if (found.size() > 1) {
    error(found[1]->at,
          "the entry point '" + options.entryPoint + "' is overloaded");
    return note(found[0]->at, "another definition is here");
  }
  checkEntryPoint(*found.front(), *options.stage);
}

void Sema::checkRecursion() {
  // True once all that a function calls has been followed.
  DenseMap<const Function *, bool> isDone;
  SmallVector<std::pair<const Function *, size_t>> path;
  SmallVector<const Function *> starts;
  for (const Variable *global : program.globals)
    if (global->initializer)
      starts.push_back(global->initializer);
  for (const Root &root : program.roots) {
    starts.push_back(root.function);
    if (root.patchFunction)
      starts.push_back(root.patchFunction);
  }
  for (const Function *start : starts) {
    if (isDone.try_emplace(start, false).second)
      path.emplace_back(start, 0);
    while (!path.empty()) {
      auto &[caller, next] = path.back();
      if (next == caller->calls.size()) {
        isDone[path.pop_back_val().first] = true;
        continue;
      }
      auto [callee, at] = caller->calls[next++];
      auto [entry, isNew] = isDone.try_emplace(callee, false);
      if (isNew)
        path.emplace_back(callee, 0);
      if (isNew || entry->second)
        continue;
      std::string cycle;
      for (const auto &step : path)
        if (step.first == callee || !cycle.empty())
          cycle += ("'" + step.first->fullName + "' calls ").str();
      error(callee->at, "recursion is not allowed: " + cycle + "'" +
                            callee->fullName + "'");
      return note(at, "this call closes the cycle");
    }
  }
}

} // namespace mlir::hlslres::frontend
