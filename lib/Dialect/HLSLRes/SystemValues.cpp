// The table of semantics.

#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"

using namespace mlir;
using namespace mlir::hlslres;

std::string hlslres::describeShader(Stage stage) {
  StringRef name = stringifyEnum(stage);
  return ((StringRef("ai").contains(name.front()) ? "an " : "a ") + name +
          " shader")
      .str();
}

ArrayRef<SemanticInfo> hlslres::getSemanticTable() {
  using S = SemanticInfo;
  // In the order of Semantic. The roles are those of the vertex, hull, domain,
  // geometry, pixel, compute, mesh and amplification stages.
  // clang-format off
  static constexpr SemanticInfo table[] = {
  {Semantic::User, "",
   "uu -uuu uuu -uu u- - -uu -", S::Any, 1, 4, 0, 0, -1, -1, S::Other},
  {Semantic::Position, "SV_Position",
   "us -ssu uss -ss s- - -s- -", S::Floats, 4, 4, 3, 1, 0, 15, S::Float4},
  {Semantic::Target, "SV_Target",
   "-- ---- --- --- -t - --- -", S::Any, 1, 4, 16, 64, -1, -1, S::Other},
  {Semantic::VertexId, "SV_VertexID",
   "s- ---- --- --- -- - --- -", S::Integers, 1, 1, 1, 6, 42, -1, S::Word},
  {Semantic::InstanceId, "SV_InstanceID",
   "su -uu- -uu -uu u- - --- -", S::Integers, 1, 1, 2, 8, 43, -1, S::Word},
  {Semantic::PrimitiveId, "SV_PrimitiveID",
   "-- a--- a-- n-g g- - --s -", S::Integers, 1, 1, 10, 7, 7, -1, S::Word},
  {Semantic::IsFrontFace, "SV_IsFrontFace",
   "-- ---- --- --g g- - --- -", S::Words, 1, 1, 13, 9, 17, -1, S::Bool},
  {Semantic::SampleIndex, "SV_SampleIndex",
   "-- ---- --- --- n- - --- -", S::Integers, 1, 1, 12, 10, 18, -1, S::Word},
  {Semantic::Coverage, "SV_Coverage",
   "-- ---- --- --- an - --- -", S::Words, 1, 1, 14, 66, 20, -1, S::WordArray},
  {Semantic::Depth, "SV_Depth",
   "-- ---- --- --- -n - --- -", S::Floats, 1, 1, 17, 65, 22, -1, S::Float},
  {Semantic::DepthGreaterEqual, "SV_DepthGreaterEqual",
   "-- ---- --- --- -n - --- -", S::Floats, 1, 1, 19, 67, 22, -1, S::Float},
  {Semantic::DepthLessEqual, "SV_DepthLessEqual",
   "-- ---- --- --- -n - --- -", S::Floats, 1, 1, 18, 68, 22, -1, S::Float},
  {Semantic::StencilRef, "SV_StencilRef",
   "-- ---- --- --- -n - --- -", S::Integers, 1, 1, 20, 69, 5014, -1, S::Word},
  {Semantic::ClipDistance, "SV_ClipDistance",
   "ud -ddu udd -dd d- - -d- -", S::Floats, 1, 4, 6, 2, 3, -1, S::Distances},
  {Semantic::CullDistance, "SV_CullDistance",
   "ud -ddu udd -dd d- - -d- -", S::Floats, 1, 4, 7, 3, 4, -1, S::Distances},
  {Semantic::RenderTargetArrayIndex, "SV_RenderTargetArrayIndex",
   "us -ssu uss -ss s- - --s -", S::Integers, 1, 1, 4, 4, 9, -1, S::Word},
  {Semantic::ViewportArrayIndex, "SV_ViewportArrayIndex",
   "us -ssu uss -ss s- - --s -", S::Integers, 1, 1, 5, 5, 10, -1, S::Word},
  {Semantic::ViewId, "SV_ViewID",
   "a- a--- a-- a-- a- - a-- -", S::Integers, 1, 1, 27, 0, 4440, -1, S::Word},
  {Semantic::PointSize, "SV_PointSize",
   "-s -ss- -ss -ss s- - -s- -", S::Floats, 1, 1, -1, 0, 1, -1, S::Float},
  {Semantic::DispatchThreadId, "SV_DispatchThreadID",
   "-- ---- --- --- -- a a-- a", S::Integers, 1, 3, 21, 0, 28, -1, S::Other, SystemValue::DispatchThreadId},
  {Semantic::GroupId, "SV_GroupID",
   "-- ---- --- --- -- a a-- a", S::Integers, 1, 3, 22, 0, 26, -1, S::Other, SystemValue::GroupId},
  {Semantic::GroupThreadId, "SV_GroupThreadID",
   "-- ---- --- --- -- a a-- a", S::Integers, 1, 3, 24, 0, 27, -1, S::Other, SystemValue::GroupThreadId},
  {Semantic::GroupIndex, "SV_GroupIndex",
   "-- ---- --- --- -- a a-- a", S::Integers, 1, 1, 23, 0, 29, -1, S::Word, SystemValue::GroupIndex},
  {Semantic::OutputControlPointId, "SV_OutputControlPointID",
   "-- a--- --- --- -- - --- -", S::Integers, 1, 1, 8, 0, 8, -1, S::Word},
  {Semantic::DomainLocation, "SV_DomainLocation",
   "-- ---- a-- --- -- - --- -", S::Floats, 1, 3, 9, 0, 13, -1, S::Float3},
  {Semantic::TessFactor, "SV_TessFactor",
   "-- ---f f-- --- -- - --- -", S::Floats, 1, 1, 25, 0, 11, -1, S::Edges},
  {Semantic::InsideTessFactor, "SV_InsideTessFactor",
   "-- ---f f-- --- -- - --- -", S::Floats, 1, 1, 26, 0, 12, -1, S::Insides},
  {Semantic::GSInstanceId, "SV_GSInstanceID",
   "-- ---- --- a-- -- - --- -", S::Integers, 1, 1, 11, 0, 8, -1, S::Word},
  {Semantic::InnerCoverage, "SV_InnerCoverage",
   "-- ---- --- --- a- - --- -", S::Words, 1, 1, 15, 70, 5264, -1, S::Bool},
  {Semantic::Barycentrics, "SV_Barycentrics",
   "-- ---- --- --- n- - --- -", S::Floats, 3, 3, 28, 23, 5286, -1, S::Float3},
  {Semantic::ShadingRate, "SV_ShadingRate",
   "-s -ss- -ss -ss s- - --s -", S::Integers, 1, 1, 29, 24, 4432, 4444, S::Word},
  {Semantic::CullPrimitive, "SV_CullPrimitive",
   "-- ---- --- --- a- - --n -", S::Words, 1, 1, 30, 25, 5299, -1, S::Bool},
  {Semantic::StartVertexLocation, "SV_StartVertexLocation",
   "a- ---- --- --- -- - --- -", S::Integers, 1, 1, 31, 0, 4424, -1, S::Word},
  {Semantic::StartInstanceLocation, "SV_StartInstanceLocation",
   "a- ---- --- --- -- - --- -", S::Integers, 1, 1, 32, 0, 4425, -1, S::Word},
  {Semantic::DrawIndex, "SV_DrawIndex",
   "a- ---- --- --- -- - a-- a", S::Integers, 1, 1, -1, 0, 4426, -1, S::Word},
  {Semantic::DeviceIndex, "SV_DeviceIndex",
   "a- a--- a-- a-- a- - a-- a", S::Integers, 1, 1, -1, 0, 4438, -1, S::Word},
  {Semantic::HelperInvocation, "SV_HelperInvocation",
   "-- ---- --- --- a- - --- -", S::Words, 1, 1, -1, 0, 23, -1, S::Bool},
  };
  // clang-format on
  static_assert(std::size(table) == getMaxEnumValForSemantic() + 1);
  return table;
}

const SemanticInfo &hlslres::getSemanticInfo(Semantic semantic) {
  return getSemanticTable()[unsigned(semantic)];
}

const SemanticInfo *hlslres::findSemantic(StringRef name) {
  if (!name.starts_with_insensitive("SV_"))
    return &getSemanticInfo(Semantic::User);
  for (const SemanticInfo &info : getSemanticTable())
    if (name.equals_insensitive(info.name))
      return &info;
  return nullptr;
}

const SemanticInfo *hlslres::findBuiltIn(uint32_t builtIn) {
  for (const SemanticInfo &info : getSemanticTable())
    if (info.builtIn == int64_t(builtIn) ||
        info.pixelBuiltIn == int64_t(builtIn))
      return &info;
  return nullptr;
}

std::pair<StringRef, uint32_t> hlslres::splitSemantic(StringRef semantic) {
  StringRef name = semantic.rtrim("0123456789");
  uint32_t index = 0;
  (void)semantic.drop_front(name.size()).getAsInteger(10, index);
  return {name, index};
}

SemanticRole SemanticInfo::getRole(SignaturePoint point) const {
  auto letters =
      llvm::make_filter_range(roles, [](char c) { return c != ' '; });
  return SemanticRole(*std::next(letters.begin(), unsigned(point)));
}

std::optional<uint32_t> SemanticInfo::getBuiltIn(SignaturePoint point) const {
  SemanticRole role = getRole(point);
  if (builtIn < 0 || role == SemanticRole::Refused ||
      role == SemanticRole::User)
    return std::nullopt;
  // Vulkan has no built-in for what is only handed on to a later stage.
  using Point = SignaturePoint;
  if (llvm::is_contained({Semantic::RenderTargetArrayIndex,
                          Semantic::ViewportArrayIndex, Semantic::ShadingRate},
                         semantic)
          ? llvm::is_contained({Point::HullVertexIn, Point::HullVertexOut,
                                Point::DomainVertexIn, Point::GeometryVertexIn},
                               point)
          : semantic == Semantic::IsFrontFace && point == Point::GeometryOut)
    return std::nullopt;
  return point == SignaturePoint::PixelIn && pixelBuiltIn >= 0 ? pixelBuiltIn
                                                               : builtIn;
}

std::optional<SignaturePoint>
hlslres::getSignaturePoint(Stage stage, bool isInput,
                           std::optional<Rate> rate) {
  using Point = SignaturePoint;
  struct Row {
    Stage stage;
    bool isInput;
    std::optional<Rate> rate;
    Point point;
  };
  static constexpr Row rows[] = {
      {Stage::Vertex, true, {}, Point::VertexIn},
      {Stage::Vertex, false, {}, Point::VertexOut},
      {Stage::Hull, true, {}, Point::HullIn},
      {Stage::Hull, true, Rate::Vertex, Point::HullVertexIn},
      {Stage::Hull, false, {}, Point::HullVertexOut},
      {Stage::Hull, false, Rate::Patch, Point::HullPatchOut},
      {Stage::Domain, true, {}, Point::DomainIn},
      {Stage::Domain, true, Rate::Vertex, Point::DomainVertexIn},
      {Stage::Domain, false, {}, Point::DomainOut},
      {Stage::Geometry, true, {}, Point::GeometryIn},
      {Stage::Geometry, true, Rate::Vertex, Point::GeometryVertexIn},
      {Stage::Geometry, false, {}, Point::GeometryOut},
      {Stage::Pixel, true, {}, Point::PixelIn},
      {Stage::Pixel, false, {}, Point::PixelOut},
      {Stage::Compute, true, {}, Point::ComputeIn},
      {Stage::Mesh, true, {}, Point::MeshIn},
      {Stage::Mesh, false, Rate::Vertex, Point::MeshVertexOut},
      {Stage::Mesh, false, Rate::Primitive, Point::MeshPrimitiveOut},
      {Stage::Amplification, true, {}, Point::AmplificationIn}};
  for (const Row &row : rows)
    if (row.stage == stage && row.isInput == isInput && row.rate == rate)
      return row.point;
  return std::nullopt;
}
