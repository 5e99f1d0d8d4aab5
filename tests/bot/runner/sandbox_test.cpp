#include <fmt/format.h>
#include <gmock/gmock.h>
#include <linux/keyctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>

#include "bot/engine/runner/program.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::engine {
namespace {

using testing::HasSubstr;

/// Runs one entry in the sandbox until it ends or is ended.
class Sandboxed : public testing::Test, private Program::Observer {
 protected:
  void SetUp() override {
    if (const auto works = sandbox.check(); !works) GTEST_SKIP() << works.error();
  }

  Fault end_of(Words command, const std::string& text) {
    const std::string file = folder / command.back();
    std::ofstream(file) << text;
    const Program program(loop_,
                          {.command = std::move(command),
                           .start_time = std::chrono::seconds(30),
                           .home = file,
                           .sandbox = sandbox},
                          std::nullopt, *this);
    loop_.run();
    return program.fault();
  }

  Fault end_of_python(const std::string& text) {
    return end_of({"python3", "entry.py"},
                  R"(import ctypes, fcntl, mmap, os, select, signal, socket, sys
def say(*words): print(*words, file=sys.stderr)
def call(*arguments):
    wide = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result = ctypes.CDLL(None, use_errno=True).syscall(*wide)
    if result < 0: raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
)" + text);
  }

  /// What a Python entry, which must end well, has given to `say`.
  std::string said_by(const std::string& text) {
    const Fault end = end_of_python(text);
    EXPECT_EQ(end.cause, "it exited with status 0") << end.error_tail;
    return end.error_tail;
  }

  Sandbox sandbox;
  test::TempFolder folder;

 private:
  void on_ready() override {}
  void on_move(const std::vector<Act>& /*acts*/) override {}
  void on_resign() override { loop_.stop(); }
  void on_fault() override { loop_.stop(); }

  EventLoop loop_;
};

struct Attempt {
  std::string name;
  std::string python;

  friend void PrintTo(const Attempt& attempt, std::ostream* out) { *out << attempt.name; }
};

class Hoarding : public Sandboxed, public testing::WithParamInterface<Attempt> {};

TEST_P(Hoarding, CountsAsMemory) {
  sandbox.memory_bytes = 32U << 20U;
  const Fault end = end_of_python(GetParam().python + "\nsignal.pause()");
  EXPECT_EQ(end.cause, "it used over 32 MiB of memory") << end.error_tail;
}

INSTANTIATE_TEST_SUITE_P(
    Sandbox, Hoarding,
    testing::Values(
        Attempt{"Children", "os.fork(); os.fork(); held = b'x' * (8 << 20)"},
        Attempt{"ScratchFiles",
                "os.posix_fallocate(os.open('/tmp/a', os.O_CREAT | 2), 0, 40 << 20)"},
        Attempt{"UnlinkedSharedMemory", R"(
file = os.open('/dev/shm', os.O_TMPFILE | os.O_RDWR)
os.posix_fallocate(file, 0, 40 << 20)
ctypes.CDLL(None).mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, file, None)
os.close(file))"},
        Attempt{"EmptyFiles", "for i in range(40000): os.mknod(f'/tmp/{i}')"}, Attempt{"Pipes", R"(
os.fork()
for _ in range(240):
    writing = os.pipe2(os.O_NONBLOCK)[1]
    os.write(writing, bytes(65536))
    os.close(writing))"},
        Attempt{"ConnectionsNeverAccepted", R"(
listener = socket.socket(socket.AF_UNIX)
listener.bind('/tmp/socket')
listener.listen(200)
for _ in range(200):
    with socket.socket(socket.AF_UNIX) as sender:
        sender.connect('/tmp/socket')
        sender.send(bytes(200000), socket.MSG_DONTWAIT))"},
        // Running a file that it cannot read makes part of a process's folder in /proc root's.
        Attempt{"PipesOfAnUnreadableProgram", R"(
with open(os.open('/tmp/sleep', os.O_CREAT | os.O_WRONLY, 0o100), 'wb') as copy:
    copy.write(open('/bin/sleep', 'rb').read())
for _ in range(50): os.pipe2(0)
for _ in range(3): os.posix_spawn('/tmp/sleep', ['sleep', '600'], {}))"},
        Attempt{"PageTables", R"(
zeros = mmap.mmap(-1, 20 << 30, mmap.MAP_PRIVATE, mmap.PROT_READ)
zeros[::2 << 20])"},
        Attempt{"Mappings", R"(
zeros = mmap.mmap(-1, 20000 * mmap.PAGESIZE, mmap.MAP_PRIVATE, mmap.PROT_READ)
for page in range(0, 20000, 2): zeros.madvise(mmap.MADV_RANDOM, page * mmap.PAGESIZE, 1))"},
        Attempt{"Watches", R"(
files = [os.eventfd(0) for _ in range(100)]
polls = [select.epoll() for _ in range(100)]
for poll in polls:
    for file in files: poll.register(file))"}),
    testing::PrintToStringParamName());

TEST_F(Sandboxed, AModestEntryStaysWithinTheSameLimit) {
  sandbox.memory_bytes = 32U << 20U;
  // It stays for long enough to be counted.
  EXPECT_EQ(said_by("held = b'x' * (8 << 20); select.select([], [], [], 0.2); say('alive')"),
            "alive\n");
}

class Uncountable : public Sandboxed, public testing::WithParamInterface<Attempt> {};

TEST_P(Uncountable, IsRefused) {
  EXPECT_THAT(end_of_python(GetParam().python).error_tail, HasSubstr("Function not implemented"));
}

std::string call_of(int number, std::string_view arguments) {
  return fmt::format("call({}, {})", number, arguments);
}

INSTANTIATE_TEST_SUITE_P(
    Sandbox, Uncountable,
    testing::Values(
        Attempt{"MemoryFile", "os.memfd_create('held')"},
        Attempt{"SharedAnonymousMapping", "mmap.mmap(-1, 4096)"},
        Attempt{"HugePages", "mmap.mmap(-1, 2 << 20, mmap.MAP_PRIVATE | 0x40000)"},
        Attempt{"SystemVMemory", call_of(SYS_shmget, "0, 4096, 0o600")},
        Attempt{"SystemVQueue", call_of(SYS_msgget, "0, 0o600")},
        Attempt{"SystemVSemaphores", call_of(SYS_semget, "0, 1, 0o600")},
        Attempt{"PosixQueue", call_of(SYS_mq_open, "b'queue', os.O_CREAT, 0o600, 0")},
        Attempt{"IoUring", call_of(SYS_io_uring_setup, "1, ctypes.create_string_buffer(120)")},
        Attempt{"AsynchronousIo", call_of(SYS_io_setup, "1, ctypes.create_string_buffer(8)")},
        Attempt{"FileEvents", call_of(SYS_inotify_init1, "0")},
        Attempt{"PinnedPages", call_of(SYS_vmsplice, "os.pipe()[1], 0, 0, 0")},
        Attempt{"LargerPipe", "fcntl.fcntl(os.pipe()[1], fcntl.F_SETPIPE_SZ, 1 << 20)"},
        Attempt{"LargerSocket",
                "socket.socketpair()[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)"},
        Attempt{"InternetSocket", "socket.socket()"},
        Attempt{"LockThatOutlivesItsDescriptor", "fcntl.fcntl(0, fcntl.F_OFD_SETLK, bytes(32))"},
        Attempt{"DescriptorsOfItsOwn", call_of(SYS_unshare, "0x400")},
        Attempt{"DescriptorsOfItsOwnByClosing", call_of(SYS_close_range, "99, 99, 2")},
        // The kernel would refuse this one too, but as an invalid argument.
        Attempt{"ThreadWithDescriptorsOfItsOwn", call_of(SYS_clone, "0x10000, 0, 0, 0, 0")}),
    testing::PrintToStringParamName());

TEST_F(Sandboxed, NoFileIsSentByReference) {
  EXPECT_THAT(end_of_python("os.sendfile(os.pipe()[1], os.open(__file__, 0), 0, 1)").error_tail,
              HasSubstr("Invalid argument"));
}

TEST_F(Sandboxed, NoDeviceGivesMemoryAndOnlyScratchSpaceIsWritable) {
  EXPECT_EQ(said_by(R"(
zero = os.open('/dev/zero', os.O_RDWR)
try: mmap.mmap(zero, 4096)
except OSError: say('not mapped', list(os.read(zero, 2)), os.path.exists('/dev/ptmx'))
mounts = [line.split() for line in open('/proc/mounts')]
say(*sorted(m[1] for m in mounts if m[3].startswith('rw') and os.path.isdir(m[1]))))"),
            "not mapped [0, 0] False\n/dev/shm /proc /tmp\n");
}

TEST_F(Sandboxed, AKeyOfOursIsNeitherReadNorListed) {
  // A new keyring, so that the entry is near no key but this one.
  if (syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, nullptr) < 0) GTEST_SKIP() << "no keyrings";
  const long key =
      syscall(SYS_add_key, "user", "inarow-test", "marks", 5, KEY_SPEC_SESSION_KEYRING);
  ASSERT_GT(key, 0);
  EXPECT_EQ(said_by(fmt::format(R"(
text = ctypes.create_string_buffer(8)
try: call({}, {}, {}, text, 8)
except OSError: pass
say(text.value, os.path.isfile('/proc/keys')))",
                                SYS_keyctl, KEYCTL_READ, key)),
            "b'' False\n");
}

TEST_F(Sandboxed, TheUserHasANameAndAHome) {
  EXPECT_EQ(said_by(R"(import getpass, grp, pwd
say(getpass.getuser(), pwd.getpwuid(os.getuid()).pw_dir, grp.getgrgid(os.getgid()).gr_name))"),
            "player /tmp player\n");
}

TEST_F(Sandboxed, PythonHasItsThreadsProcessesAndDatabases) {
  EXPECT_EQ(said_by(R"(import asyncio, multiprocessing, shutil, sqlite3, subprocess
from concurrent.futures import ThreadPoolExecutor
if __name__ == '__main__':
    for method in 'fork', 'spawn', 'forkserver':
        with multiprocessing.get_context(method).Pool(2) as pool: say(pool.map(abs, [-1, -2]))
    with multiprocessing.Manager() as manager: say(manager.list([3]), multiprocessing.Value('i', 4).value)
    say(ThreadPoolExecutor().submit(abs, -5).result(), asyncio.run(asyncio.sleep(0, 6)))
    sqlite3.connect('/tmp/book').execute('create table moves (cell)')
    shutil.copy2('/tmp/book', '/tmp/copy')
    say(subprocess.check_output('ls /tmp | grep copy', shell=True)))"),
            "[1, 2]\n[1, 2]\n[1, 2]\n[3] 4\n5 6\nb'copy\\n'\n");
}

TEST_F(Sandboxed, NodeHasItsWorkersAndProcesses) {
  EXPECT_EQ(end_of({"node", "entry.js"}, R"(
const { Worker } = require('worker_threads');
new Worker('require("worker_threads").parentPort.postMessage(1)', { eval: true }).on('message', async one => {
  await require('fs').promises.copyFile(__filename, '/tmp/copy');
  console.error(`${one} ${require('os').userInfo().username} ${require('child_process').execSync('ls /tmp')}`);
});)")
                .error_tail,
            "1 player copy\n\n");
}

TEST_F(Sandboxed, JavaHasItsThreadsAndProcesses) {
  EXPECT_THAT(end_of({"java", "Entry.java"}, R"(import java.nio.file.*;
class Entry { public static void main(String[] none) throws Exception {
  Files.copy(Path.of("Entry.java"), Path.of("/tmp/copy"));
  System.err.println(java.util.stream.IntStream.range(0, 4).parallel().sum() + " " +
      System.getProperty("user.name") + " " + new ProcessBuilder("test", "-s", "/tmp/copy").start().waitFor());
} })")
                  .error_tail,
              testing::EndsWith("6 player 0\n"));
}

/// With a bwrap that fails as it is told to, and kernel settings of the test's own.
class WithoutBubblewrap : public testing::Test {
 protected:
  void SetUp() override { setenv("PATH", folder_.path().c_str(), 1); }
  void TearDown() override { setenv("PATH", path_.c_str(), 1); }

  std::string advice(const std::string& complaint, int restricted) const {
    std::ofstream(folder_ / "apparmor_restrict_unprivileged_userns") << restricted << '\n';
    std::ofstream(folder_ / "bwrap") << "#!/bin/sh\necho 'bwrap: " << complaint << "' >&2; exit 1";
    permissions(folder_.path() / "bwrap", std::filesystem::perms::owner_all);
    const auto works = Sandbox().check(folder_.path());
    return works ? "none" : works.error();
  }

 private:
  test::TempFolder folder_;
  std::string path_ = std::getenv("PATH");
};

TEST_F(WithoutBubblewrap, AppArmorsRefusalIsAnsweredWithAProfile) {
  for (const char* complaint : {"loopback: Failed RTM_NEWADDR: Operation not permitted",
                                "setting up uid map: Permission denied"}) {
    EXPECT_THAT(advice(complaint, 1),
                testing::AllOf(HasSubstr(complaint), HasSubstr("bwrap-userns-restrict")));
  }
}

TEST_F(WithoutBubblewrap, AppArmorIsNotBlamedForOtherFailures) {
  EXPECT_THAT(advice("setting up uid map: Permission denied", 0), HasSubstr("version 0.8"));
  EXPECT_THAT(advice("Unknown option --disable-userns", 1), HasSubstr("version 0.8"));
}

}  // namespace
}  // namespace inarow::engine
