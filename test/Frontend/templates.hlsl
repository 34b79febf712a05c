// RUN: hlslres-translate --import-hlsl --split-input-file --verify-diagnostics=only-expected %s

// A name that a template's parameters decide needs its keyword.
template <typename T> struct Box {
  struct Lid { int size; };
  template <int N> struct Row { T items[N]; };
  Box<T>::Lid own;
  Box<T>::Row<2> row;
  void close(Lid lid);
};
template <typename T> void Box<T>::close(Box<T>::Lid lid) {}
namespace store { struct T { struct Lid {}; }; }

template <typename T, int N> void use() {
  typename T::Lid a;
  struct T::Lid b;
  typename Box<T>::template Row<N> c;
  Box<int>::Row<N> d;
  store::T::Lid e;
  T::Lid f; // expected-error {{this type depends on a template's parameter, so it needs 'typename' before it}}
  Box<vector<int, N> >::Lid g; // expected-error {{needs 'typename'}}
  using Cover = T::Lid; // expected-error {{needs 'typename'}}
  typename Box<T>::Row<N> h; // expected-error {{'Row' depends on a template's parameter, so it needs 'template' before it}}
}

[numthreads(1, 1, 1)] void main() {}

// -----

// An explicit instantiation checks an instance that nothing uses.
struct Light { float power; };
template <typename T> struct Pair {
  typename T::Half first; // expected-error {{unknown type name 'Half'}}
};
template <typename T> struct Meter {
  T source;
  float read() { return source.power; } // expected-error {{'power'}}
};
template <typename T> float dim(T source) { return source.power / 2; } // expected-error {{'power'}}

template struct Pair<Light>;
template struct Meter<Light>;
template struct Meter<int>;
template float dim(Light);
template float dim<int>(int);
template int dim(Light); // expected-error {{no template of 'dim' has this instance}}
template struct Light; // expected-error {{'Light' is no instance of a template}}
template int count; // expected-error {{a variable cannot be a template}}
template void defined() {} // expected-error {{expected '<' after 'template'}}

[numthreads(1, 1, 1)] void main() {}

// -----

// `<>` may be left out where every parameter has a default.
template <typename T = float, int N = 2> struct Row { T items[N]; };
template <typename T = double> using Triple = Row<T, 3>;
template <typename T> struct Holder { T held; };
_Static_assert(sizeof(Row) == 8 && sizeof(Holder<Triple>) == 24, "");
Holder bare; // expected-error {{'Holder' needs template arguments}}

[numthreads(1, 1, 1)] void main() {}
