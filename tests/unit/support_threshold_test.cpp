#include "lib/criteria/support_threshold.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lib/base/errors.h"

namespace sentei {
namespace {

TEST(SupportThreshold, TellsCountsFromShares) {
  EXPECT_EQ(SupportThreshold("1").of(50), 1);
  EXPECT_EQ(SupportThreshold("1.0").of(50), 50);
  EXPECT_EQ(SupportThreshold("100%").of(50), 50);
  EXPECT_EQ(SupportThreshold("70").of(50), 70);
  EXPECT_EQ(SupportThreshold(".5").of(51), 26);
  EXPECT_EQ(SupportThreshold("1e-05").of(1'000'001), 11);
  EXPECT_EQ(SupportThreshold("0.1000000000000000000000001").of(50), 6);
}

TEST(SupportThreshold, RoundsEveryShareUpExactly) {
  for (Count thousandths = 1; thousandths < 1000; ++thousandths) {
    for (const Count records : {1, 7, 50, 1000, 12345}) {
      const Count expected = (records * thousandths + 999) / 1000;
      ASSERT_EQ(SupportThreshold(fmt::format("0.{:03}", thousandths)).of(records), expected);
      const std::string percent = fmt::format("{}.{}%", thousandths / 10, thousandths % 10);
      ASSERT_EQ(SupportThreshold(percent).of(records), expected);
    }
  }
}

TEST(SupportThreshold, RefusesWhatHasNoMeaning) {
  for (const char* text :
       {"", "0", "0.0", "0%", "-1", "2.5", "101%", "five", "0,5", "%", "1e", "99999999999"}) {
    EXPECT_THROW(SupportThreshold{text}, UsageError) << text;
  }
}

}  // namespace
}  // namespace sentei
