#include "lib/results/table.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace sentei {
namespace {

std::string real_as(TableFormat format, double value) {
  const Table table(format, {{"x", ColumnType::kReal}});
  Bytes out;
  table.row(out).real(value);
  return std::string(view(out));
}

TEST(Table, GivesScoresSixSignificantDigits) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponents(-9, 5);
  for (int i = 0; i < 20'000; ++i) {
    const double value = (i % 2 == 0 ? 1 : -1) * std::pow(10, exponents(random));
    ASSERT_EQ(real_as(TableFormat::kTsv, value), fmt::format("{:.6g}", value));
  }
  for (const double value : {0.0, 1.0, 0.5, 0.0001, 0.9999999, 99999.99, 10.05, 1e20, HUGE_VAL})
    EXPECT_EQ(real_as(TableFormat::kTsv, value), fmt::format("{:.6g}", value));
}

TEST(Table, WritesLargeNumbersInFull) {
  EXPECT_EQ(real_as(TableFormat::kCsv, 12345678.9), "12345679");
  EXPECT_EQ(real_as(TableFormat::kJsonl, 1e6), R"({"x":1000000)");
  EXPECT_EQ(real_as(TableFormat::kJsonl, 12345678.9), R"({"x":12345678.9)");
}

}  // namespace
}  // namespace sentei
