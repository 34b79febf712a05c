// The parts that name a PDB, and that hold sources without a program.

#include "DebugInfo.h"

namespace mlir::hlslres::dxil {

/// `contents` behind its size, which counts itself and the padding.
static Bytes prefixSize(const Bytes &contents) {
  Bytes bytes;
  appendWord(bytes, llvm::alignTo(sizeof(uint32_t) + contents.size(), 4));
  bytes.append(contents);
  padToWords(bytes);
  return bytes;
}

static Bytes makeWords(ArrayRef<uint32_t> words) {
  Bytes bytes;
  appendRecords(bytes, words);
  return bytes;
}

static Bytes encodeNames(const DebugSources &sources) {
  Bytes entries;
  for (const auto &[name, text] : sources.files) {
    Bytes entry = makeWords(
        {/*flags*/ 0, uint32_t(name.size() + 1), uint32_t(text.size() + 1)});
    appendName(entry, name);
    entries.append(prefixSize(entry));
  }
  Bytes section = makeWords({/*flags*/ 0, uint32_t(sources.files.size())});
  appendRecord(section, uint16_t(entries.size()));
  section.append(entries);
  return section;
}

static Bytes encodeContents(const DebugSources &sources) {
  Bytes entries;
  for (const DebugSources::File &file : sources.files) {
    Bytes entry = makeWords({/*flags*/ 0, uint32_t(file.text.size() + 1)});
    appendName(entry, file.text);
    entries.append(prefixSize(entry));
  }
  auto size = uint32_t(entries.size());
  Bytes section = makeWords({/*flags, and no compression*/ 0, size, size,
                             uint32_t(sources.files.size())});
  section.append(entries);
  return prefixSize(section);
}

static Bytes encodeArguments(const DebugSources &sources) {
  Bytes pairs;
  uint32_t count = 0;
  auto add = [&](StringRef name, StringRef value) {
    appendName(pairs, name);
    appendName(pairs, value);
    ++count;
  };
  for (const auto &[name, values] : sources.arguments) {
    add(name, values.empty() ? "" : values.front());
    for (size_t index = 1; index < values.size(); ++index)
      add("", values[index]);
  }
  Bytes section = makeWords({/*flags*/ 0, uint32_t(pairs.size()), count});
  section.append(pairs);
  return section;
}

Bytes encodeSources(const DebugSources &sources) {
  enum Section : uint32_t { Contents, Names, Arguments, NumSections };
  // Each of these numbers stands behind 16 bits of flags.
  Bytes part = makeWords({NumSections << 16});
  for (auto [kind, encode] : {std::pair(Names, &encodeNames),
                              {Contents, &encodeContents},
                              {Arguments, &encodeArguments}}) {
    Bytes section = makeWords({kind << 16});
    section.append(encode(sources));
    part.append(prefixSize(section));
  }
  return prefixSize(part);
}

Bytes encodeDebugName(StringRef name) {
  Bytes part = makeWords({uint32_t(name.size()) << 16});
  appendName(part, name);
  padToWords(part);
  return part;
}

} // namespace mlir::hlslres::dxil
