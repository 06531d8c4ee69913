#include "ir-schema/stream/columns.h"

#include <vector>

#include "gmock/gmock.h"
#include "ir-schema/common.pb.h"

namespace dawn {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;

constexpr int kValues = proto::Tree::kValuesFieldNumber;

// Ends in -1 if the column is damaged.
std::vector<int64_t> ValuesIn(absl::string_view message) {
  ColumnReader column;
  EXPECT_TRUE(ForEachField(message, [&](const WireField& field) {
    if (field.number == kValues) column.Add(field);
  }));
  std::vector<int64_t> values(column.Count());
  for (int64_t& value : values) value = column.NextSigned();
  if (column.has_failed()) values.push_back(-1);
  return values;
}

TEST(Columns, AgreeWithProtobufOnNumbersOfEachLength) {
  proto::Tree tree;
  ColumnWriter column;
  for (int shift = 0; shift < 64; ++shift) {
    for (int64_t value : {INT64_MAX >> shift, INT64_MIN >> shift}) {
      tree.add_values(value);
      column.Reserve(1);
      column.AddSigned(value);
    }
  }
  std::string written;
  column.Flush(kValues, written);
  EXPECT_EQ(written, tree.SerializeAsString());
  EXPECT_THAT(ValuesIn(written), ElementsAreArray(tree.values()));
}

TEST(Columns, MayComeInPartsOrUnpacked) {
  EXPECT_THAT(ValuesIn("\x22\x02\x02\x04"
                       "\x08\x05"
                       "\x20\x80\x01"
                       "\x22\x01\x06"),
              ElementsAre(1, 2, 64, 3));
}

TEST(Columns, NoticeNumbersThatAreCutShortOrTooLong) {
  EXPECT_THAT(ValuesIn("\x22\x02\x02\x80"), ElementsAre(-1));
  EXPECT_THAT(ValuesIn("\x22\x0b" + std::string(10, '\x80') + "\x01"),
              ElementsAre(0, -1));
}

TEST(Columns, NoticeAReadPastTheEnd) {
  ColumnReader column;
  EXPECT_EQ(column.Next(), 0);
  EXPECT_TRUE(column.has_failed());
}

TEST(Columns, RefuseAMalformedMessage) {
  for (absl::string_view message :
       {"\x22\x05\x01", "\x22", "\x20\x80", "\x02", "\x27"})
    EXPECT_FALSE(ForEachField(message, [](const WireField&) {}));
}

}  // namespace
}  // namespace dawn
