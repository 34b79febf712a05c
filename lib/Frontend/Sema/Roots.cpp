// Finds the entry point or a library's roots, and checks what only they show.

#include "Sema.h"

namespace mlir::hlslres::frontend {

void Sema::checkEntryPoint(Function &function, Stage stage) {
  if (const SourceAttribute *written = function.findAttribute("shader");
      written && written->text != stringifyEnum(stage))
    error(written->at, "'" + function.getName() + "' is a " + written->text +
                           " shader, but the profile is for a " +
                           stringifyEnum(stage) + " shader");
  bool hasGroups = llvm::is_contained(
      {Stage::Compute, Stage::Mesh, Stage::Amplification}, stage);
  const SourceAttribute *threads = function.findAttribute("numthreads");
  if (hasGroups && !threads)
    error(function.at, "a " + stringifyEnum(stage) +
                           " shader needs the attribute 'numthreads'");
  if (threads && hasGroups &&
      llvm::any_of(threads->numbers, [](int64_t number) {
        return number < 1 || number > INT32_MAX;
      }))
    error(function.at, "'numthreads' takes positive numbers");
  if (const SourceAttribute *size = function.findAttribute("wavesize")) {
    if (stage != Stage::Compute)
      error(size->at, "only a compute shader can have a 'WaveSize'");
    else if (options.minorModel < 6 && !options.forVulkan)
      error(size->at, "'WaveSize' needs shader model 6.6");
    else if (llvm::any_of(size->numbers, [](int64_t lanes) {
               return lanes < 4 || lanes > 128 || !llvm::isPowerOf2_64(lanes);
             }))
      error(size->at, "'WaveSize' takes powers of 2 from 4 to 128");
  }
  if (stage == Stage::Compute && !function.type->is(SourceType::Void))
    error(function.at, "a compute shader returns nothing");
  program.roots.push_back({&function, stage});
}

void Sema::findRoots() {
  Position end = source.tokens.size() - 1;
  if (!options.stage) {
    for (Function *function : definedFunctions) {
      const SourceAttribute *shader = function->findAttribute("shader");
      std::optional<Stage> stage =
          shader ? symbolizeStage(shader->text) : std::nullopt;
      if (shader && !stage)
        error(shader->at, "'" + shader->text + "' shaders are not supported");
      else if (stage)
        checkEntryPoint(*function, *stage);
      else if (hasAny(function->specifiers, Specifiers::Export))
        program.roots.push_back({function, std::nullopt});
    }
    return;
  }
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
  for (const Root &root : program.roots)
    starts.push_back(root.function);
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
