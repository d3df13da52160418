#pragma once

#include <stdexcept>

namespace sentei {

/// Bad input, or a failure outside the program. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Options that are wrong in themselves, or wrong for the input.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace sentei
