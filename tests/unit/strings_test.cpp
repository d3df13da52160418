#include "lib/base/strings.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace sentei {
namespace {

TEST(ParseNumber, ReadsTheNearestDouble) {
  EXPECT_EQ(parse_number<double>("0.1"), 0.1);
  EXPECT_EQ(parse_number<double>("-.5e1"), -5.0);
  EXPECT_EQ(parse_number<double>("9007199254740993"), 9007199254740992.0);
  EXPECT_EQ(parse_number<double>("5e-324"), std::numeric_limits<double>::denorm_min());
  EXPECT_EQ(parse_number<double>("-inf"), -std::numeric_limits<double>::infinity());
  EXPECT_TRUE(std::isnan(parse_number<double>("nan").value_or(0)));
  EXPECT_EQ(parse_number<double>(std::string_view("1.25", 3)), 1.2);
}

TEST(ParseNumber, RefusesWhatIsNotWhollyADouble) {
  for (const char* const text : {"", " 1", "1 ", "+1", "1,5", "0x10", "1e", "-", "1e999", "1e-999"})
    EXPECT_EQ(parse_number<double>(text), std::nullopt) << text;
  EXPECT_EQ(parse_number<double>(std::string_view("1\0", 2)), std::nullopt);
}

}  // namespace
}  // namespace sentei
