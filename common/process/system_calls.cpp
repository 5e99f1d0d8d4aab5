#include "common/process/system_calls.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <memory>
#include <sstream>

#include "common/process/spawn.hpp"

namespace inarow {
namespace {

/// Whatever their arguments. Some are missing on purpose: `clone3`, whose flags a filter cannot
/// read, and the `splice` family, by which a few bytes in a pipe pin whole pages.
constexpr const char* harmless_calls = R"(
  read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek ioctl
  open openat creat close dup dup2 dup3 pipe pipe2 flock fsync fdatasync fadvise64 readahead
  truncate ftruncate fallocate stat lstat fstat newfstatat statx statfs fstatfs
  access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir
  mkdir mkdirat mknod mknodat rmdir unlink unlinkat rename renameat renameat2
  link linkat symlink symlinkat umask chmod fchmod fchmodat chown lchown fchown fchownat
  utime utimes utimensat getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr

  brk munmap mremap mprotect madvise msync mincore membarrier

  fork vfork execve execveat exit exit_group wait4 waitid arch_prctl set_tid_address
  futex set_robust_list rseq sched_yield sched_getaffinity sched_setaffinity sched_getparam
  sched_getscheduler sched_get_priority_min sched_get_priority_max getpriority setpriority
  getpid getppid gettid getpgid getpgrp setpgid getsid setsid getrlimit setrlimit prlimit64
  getuid geteuid getresuid getgid getegid getresgid getgroups capget
  setuid setreuid setresuid setgid setregid setresgid

  kill tkill tgkill pause restart_syscall sigaltstack rt_sigaction rt_sigprocmask rt_sigreturn
  rt_sigpending rt_sigsuspend rt_sigtimedwait rt_sigqueueinfo signalfd4

  time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
  alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
  timerfd_create timerfd_settime timerfd_gettime

  poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
  eventfd eventfd2 bind listen accept accept4 connect shutdown getsockname getpeername getsockopt
  sendto sendmsg recvfrom recvmsg

  uname sysinfo getrusage getcpu getrandom)";

scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

/// Of the bits in `mask`, it has just those in `set`.
scmp_arg_cmp argument_has(unsigned index, scmp_datum_t mask, scmp_datum_t set) {
  return {index, SCMP_CMP_MASKED_EQ, mask, set};
}

/// It applies if all its conditions hold.
struct CallRule {
  std::string call;
  std::vector<scmp_arg_cmp> conditions;
  std::uint32_t action = SCMP_ACT_ALLOW;
};

std::vector<CallRule> call_rules() {
  std::vector<CallRule> rules{
      // It pins pages as `splice` does. Node copies by itself only after this error.
      {"sendfile", {}, SCMP_ACT_ERRNO(EINVAL)},
      // Shared memory must be a file of the scratch space: any other can outlast its mapping.
      {"mmap", {argument_has(3, MAP_ANONYMOUS, 0)}},
      {"mmap", {argument_has(3, MAP_ANONYMOUS | MAP_SHARED | MAP_HUGETLB, MAP_ANONYMOUS)}},
      // A process has one table of descriptors, so that one look finds them all.
      {"clone", {argument_has(0, CLONE_THREAD, 0)}},
      {"clone", {argument_has(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD | CLONE_FILES)}},
      {"close_range", {argument_is(2, 0)}},
      // Pipes and sockets keep their sizes, and a lock goes with its descriptor.
      {"fcntl", {{1, SCMP_CMP_LE, F_GETSIG, 0}}},
      {"fcntl", {argument_is(1, F_DUPFD_CLOEXEC)}},
      {"socket", {argument_is(0, AF_UNIX)}},
      {"socketpair", {argument_is(0, AF_UNIX)}},
      {"setsockopt", {argument_is(1, SOL_SOCKET), argument_is(2, SO_REUSEADDR)}},
      {"setsockopt", {argument_is(1, SOL_SOCKET), argument_is(2, SO_RCVTIMEO)}},
      {"setsockopt", {argument_is(1, SOL_SOCKET), argument_is(2, SO_SNDTIMEO)}}};
  for (const int option : {PR_GET_NAME, PR_SET_NAME, PR_SET_PDEATHSIG, PR_CAPBSET_READ,
                           PR_SVE_GET_VL, PR_SVE_SET_VL}) {
    rules.push_back({"prctl", {argument_is(0, option)}});
  }
  std::istringstream names(harmless_calls);
  for (std::string name; names >> name;) rules.push_back({name, {}});
  return rules;
}

Parsed<std::string> compile_filter() {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(
      seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release);
  for (const auto& [call, conditions, action] : call_rules()) {
    if (seccomp_rule_add_array(filter.get(), action, seccomp_syscall_resolve_name(call.c_str()),
                               static_cast<unsigned>(conditions.size()), conditions.data()) != 0) {
      return failure("libseccomp cannot filter the system call " + call + " on this machine");
    }
  }
  Pipe pipe = Pipe::open();
  const int error = seccomp_export_bpf(filter.get(), pipe.writing.number());
  pipe.writing.close();
  std::string program(PIPE_BUF, '\0');
  const ssize_t size = read(pipe.reading.number(), program.data(), program.size());
  if (error != 0 || size <= 0 || size == PIPE_BUF) return failure("libseccomp made no filter");
  return program.substr(0, size);
}

}  // namespace

Parsed<std::string> system_call_filter() {
  static const Parsed<std::string> compiled = compile_filter();
  return compiled;
}

}  // namespace inarow

#else

inarow::Parsed<std::string> inarow::system_call_filter() { return failure("it needs Linux"); }

#endif
