// Writes an image as a PNG file of 8-bit RGBA.

#include "Job.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Error.h"

#include <cmath>

using namespace llvm;
using namespace runner;

/// Floats go from 0 to 1, and integers from 0 to 255.
static uint8_t getChannel(const Format &format, const char *texel,
                          unsigned channel) {
  if (channel == 3 && format.channels < 4)
    return 255;
  // One channel is grey.
  if (format.channels == 1)
    channel = 0;
  if (channel >= format.channels)
    return 0;
  const Scalar &scalar = format.scalar;
  double value =
      scalar.toDouble(scalar.load(texel + channel * scalar.getBytes()));
  value *= scalar.isInteger() ? 1 : 255;
  return value > 0 ? std::lround(std::min(value, 255.0)) : 0;
}

static void writeChunk(raw_ostream &stream, StringRef kind, StringRef data) {
  std::string checked = (kind + data).str();
  support::endian::Writer numbers(stream, endianness::big);
  numbers.write<uint32_t>(data.size());
  stream << checked;
  numbers.write<uint32_t>(crc32(arrayRefFromStringRef(checked)));
}

void runner::writeImage(const Resource &resource, StringRef path) {
  if ((resource.kind != Kind::RenderTarget && resource.kind != Kind::Texture) ||
      resource.shape.isMultisampled)
    fail(resource.name + " is no render target or single-sampled texture");
  uint32_t width = resource.size[0], height = resource.size[1];
  std::vector<uint8_t> rows;
  const char *texel = resource.data.data();
  for (uint32_t row = 0; row < height; ++row) {
    constexpr uint8_t unfiltered = 0;
    rows.push_back(unfiltered);
    for (uint32_t x = 0; x < width; ++x, texel += resource.format.getBytes())
      for (unsigned channel = 0; channel < 4; ++channel)
        rows.push_back(getChannel(resource.format, texel, channel));
  }
  SmallVector<uint8_t, 0> compressed;
  compression::zlib::compress(rows, compressed);
  char header[13] = {};
  support::endian::write32be(header, width);
  support::endian::write32be(header + 4, height);
  constexpr char bitsPerChannel = 8, colourWithAlpha = 6;
  header[8] = bitsPerChannel;
  header[9] = colourWithAlpha;

  if (Error error = writeToOutput(path, [&](raw_ostream &stream) {
        stream << "\x89PNG\r\n\x1A\n";
        writeChunk(stream, "IHDR", {header, sizeof header});
        writeChunk(stream, "IDAT", toStringRef(compressed));
        writeChunk(stream, "IEND", "");
        return Error::success();
      }))
    fail("cannot write " + toString(std::move(error)));
}
