// Out[0] gets the line of a check that fails, and Out[1] counts those that
// hold. The compiler cannot know that Out[2] is 0, so nothing that depends on
// ZERO is folded.
RWStructuredBuffer<int> Out : register(u0);
#define ZERO Out[2]
#define EXPECT(...)                                                            \
  if (all(__VA_ARGS__))                                                        \
    ++Out[1];                                                                  \
  else                                                                         \
    Out[0] = __LINE__
