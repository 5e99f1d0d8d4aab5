#pragma once

#include <sys/types.h>

#include <array>
#include <utility>

#include "common/process/command.hpp"

/// Starting a process that shares nothing with this one. The system's refusals are thrown as
/// `std::system_error`.
namespace inarow {

/// An open file, which is closed with this object and on exec.
class Descriptor {
 public:
  /// Takes over the result of a call such as `open`.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& from) noexcept : number_(from.release()) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  void close();

 private:
  int number_;
};

struct Pipe {
  static Pipe open();

  Descriptor reading;
  Descriptor writing;
};

struct Spawned {
  pid_t pid = -1;
  /// Why the program could not be run, as an `errno`, or 0. The process must be reaped either way.
  int error = 0;
};

/// Runs `launch` as the leader of a new process group, with default signal dispositions and no
/// descriptor but `streams` as 0, 1 and 2, and those of its inputs that are not empty. The process
/// first writes "+ PID" to `roll`, if that is given, so there is no moment at which it runs unknown
/// to the reader.
Spawned spawn(const Launch& launch, const std::array<int, 3>& streams, int roll = -1);

/// Waits for a child to end, and returns its status as `waitpid` gives it.
int reap(pid_t pid);

}  // namespace inarow
