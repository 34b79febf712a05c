// Validates one container after the other, so that Wine and the validator start
// only once. Each comes on standard input behind its size in ten digits, and is
// answered by 'y' or 'n'. Freestanding, so that it needs no Windows SDK.

typedef unsigned long long Word;
typedef Word (*Method)(void *, Word, Word, void *);
typedef struct {
  const Method *methods;
} Object;
typedef struct {
  unsigned first;
  unsigned short second, third;
  unsigned char rest[8];
} Guid;

// NOLINTBEGIN(readability-identifier-naming): Windows fixes these names.
void *LoadLibraryA(const char *name);
void *GetProcAddress(void *library, const char *name);
void *GetStdHandle(int stream);
int ReadFile(void *file, void *bytes, unsigned size, unsigned *done, void *);
int WriteFile(void *file, const void *bytes, unsigned size, unsigned *done,
              void *);
void ExitProcess(unsigned status);
// NOLINTEND(readability-identifier-naming)

// The places of methods in their COM interfaces.
enum { Release = 2, Validate = 3, GetStatus = 3 };

static char container[1 << 26];
static unsigned containerSize;

static Word refuseInterface(void *self, Word a, Word b, void *c) {
  return 0x80004002;
}
static Word countReferences(void *self, Word a, Word b, void *c) { return 1; }
static Word getBytes(void *self, Word a, Word b, void *c) {
  return (Word)container;
}
static Word getSize(void *self, Word a, Word b, void *c) {
  return containerSize;
}

static void readOrExit(char *bytes, unsigned size) {
  for (unsigned done = 0; size != 0; bytes += done, size -= done)
    if (!ReadFile(GetStdHandle(-10), bytes, size, &done, 0) || done == 0)
      ExitProcess(0);
}

static int isValid(Object *validator) {
  static const Method blobMethods[] = {refuseInterface, countReferences,
                                       countReferences, getBytes, getSize};
  static Object blob = {blobMethods};
  const Word editInPlace = 1;
  Object *result = 0;
  validator->methods[Validate](validator, (Word)&blob, editInPlace,
                               (void *)&result);
  if (!result)
    return 0;
  int status = -1;
  result->methods[GetStatus](result, (Word)&status, 0, 0);
  result->methods[Release](result, 0, 0, 0);
  return status >= 0;
}

void serve(void) {
  static const Guid validatorClass = {
      0x8CA3E215,
      0xF728,
      0x4CF3,
      {0x8C, 0xDD, 0x88, 0xAF, 0x91, 0x75, 0x87, 0xA1}};
  static const Guid validatorInterface = {
      0xA6E82BD2,
      0x1FD7,
      0x4826,
      {0x98, 0x11, 0x28, 0x57, 0xE7, 0x97, 0xF4, 0x9A}};
  int (*create)(const Guid *, const Guid *, Object **) =
      GetProcAddress(LoadLibraryA("dxcompiler.dll"), "DxcCreateInstance");
  Object *validator = 0;
  if (!create || create(&validatorClass, &validatorInterface, &validator) < 0)
    ExitProcess(1);
  for (;;) {
    char digits[10];
    readOrExit(digits, sizeof digits);
    containerSize = 0;
    for (unsigned index = 0; index < sizeof digits; ++index)
      containerSize = (containerSize * 10) + (digits[index] - '0');
    if (containerSize > sizeof container)
      ExitProcess(1);
    readOrExit(container, containerSize);
    unsigned done = 0;
    WriteFile(GetStdHandle(-11), isValid(validator) ? "y" : "n", 1, &done, 0);
  }
}
