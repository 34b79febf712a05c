// Runs the jobs of a command line and judges what they leave behind.

#include "Job.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;
using namespace runner;

void runner::fail(const Twine &message) {
  outs().flush();
  errs() << "error: " << message << "\n";
  // Exit handlers would race with a driver's threads.
  std::_Exit(1);
}

std::string runner::readFile(StringRef path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    fail("cannot read " + path + ": " + file.getError().message());
  return (*file)->getBuffer().str();
}

static bool matches(const Number &expected, uint64_t actual, double tolerance) {
  if (!expected.bits || *expected.bits == actual)
    return true;
  double want = expected.type.toDouble(*expected.bits);
  double got = expected.type.toDouble(actual);
  return (std::isnan(want) && std::isnan(got)) ||
         (tolerance > 0 && std::abs(got - want) <= tolerance);
}

static const Resource *findResource(const Job &job, StringRef name,
                                    const Twine &place) {
  for (const Resource &resource : job.resources)
    if (resource.name == name)
      return &resource;
  fail(place + ": no resource is named " + name);
}

/// Prints what `check` asks for, or what is wrong. Returns whether it holds.
static bool apply(const Check &check, const Job &job, StringRef shader) {
  const Resource *resource = findResource(job, check.resource, check.place);
  const std::string &data =
      check.isCounter ? resource->counter : resource->data;
  std::string name = check.resource + (check.isCounter ? ".counter" : "");

  if (std::optional<Scalar> type = check.printAs) {
    outs() << name << ":";
    for (size_t at = 0; at + type->getBytes() <= data.size();
         at += type->getBytes())
      outs() << " " << type->print(type->load(&data[at]));
    outs() << "\n";
    return true;
  }

  size_t size = 0;
  for (const Number &number : check.numbers)
    size += number.type.getBytes();
  if (size != data.size())
    fail(check.place + ": " + name + " has " + Twine(data.size()) +
         " bytes, not " + Twine(size));

  constexpr unsigned maxReports = 8;
  unsigned wrong = 0;
  size_t at = 0;
  for (auto [index, number] : enumerate(check.numbers)) {
    uint64_t actual = number.type.load(&data[at]);
    if (!matches(number, actual, check.tolerance) && ++wrong <= maxReports)
      errs() << "error: " << check.place << ": " << shader << ": value "
             << index << " of " << name << " (byte " << at << ") is "
             << number.type.print(actual) << ", expected "
             << number.type.print(*number.bits) << "\n";
    at += number.type.getBytes();
  }
  return wrong == 0;
}

int JobRunner::runAll(ArrayRef<StringRef> arguments) const {
  bool passed = true;
  do {
    ArrayRef<StringRef> shaders(arguments.begin(), find(arguments, "--"));
    arguments =
        arguments.drop_front(std::min(shaders.size() + 1, arguments.size()));
    if (shaders.empty())
      fail("expected JOB SHADER...; --help shows the usage");
    StringRef path = shaders.consume_front();
    const Job initial = parseJob(path, api);
    if (initial.checks.empty() && images.empty() && !isTimed)
      fail(path + ": the job neither expects nor prints anything");
    size_t stages = initial.stages.size();
    std::vector<StringRef> itself(stages, path);
    if (shaders.empty())
      shaders = itself;
    if (shaders.size() % stages)
      fail(path + ": the job takes a shader for each of " +
           join(initial.stages, ", "));
    for (; !shaders.empty(); shaders = shaders.drop_front(stages)) {
      Job job = initial;
      run(job, shaders.take_front(stages));
      for (const Check &check : job.checks)
        passed &= apply(check, job, shaders[stages - 1]);
      for (auto [name, file] : images)
        writeImage(*findResource(job, name, path), file);
    }
  } while (!arguments.empty());
  outs().flush();
  return passed ? 0 : 1;
}
