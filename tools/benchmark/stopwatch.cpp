#include "stopwatch.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace numgrove::benchmark {
namespace {

constexpr const char* timing_file = "timing";

double in_seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

void interrupt_after(unsigned seconds) {
  struct sigaction action{};
  action.sa_handler = [](int) {};
  sigaction(SIGALRM, &action, nullptr);
  alarm(seconds);
}

}  // namespace

std::string own_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string read_file(const std::string& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

void write_file(const std::string& path, const std::string& bytes) {
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
    throw std::runtime_error("cannot write " + path);
  }
}

int stopwatch_main(char** arguments) {
  Timing timing;
  interrupt_after(static_cast<unsigned>(std::stoul(arguments[0])));
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  if (const int error =
          posix_spawn(&child, arguments[1], nullptr, nullptr, arguments + 1, environ)) {
    throw std::runtime_error(std::string{arguments[1]} + ": " + std::strerror(error));
  }
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0) {
    timing.timed_out = true;
    kill(child, SIGKILL);
  }
  timing.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  timing.cpu_seconds = in_seconds(usage.ru_utime) + in_seconds(usage.ru_stime);
  timing.peak_megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  timing.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  write_file(timing_file, {reinterpret_cast<const char*>(&timing), sizeof timing});
  return 0;
}

Timing time_job(const Job& job, unsigned cap_seconds) {
  std::vector<std::string> command{own_path(), stopwatch_mode, std::to_string(cap_seconds)};
  command.insert(command.end(), job.command.begin(), job.command.end());
  std::vector<char*> argv(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, job.input.c_str(), O_RDONLY, 0);
  for (const auto& [stream, name] :
       {std::pair{STDOUT_FILENO, "output"}, {STDERR_FILENO, "errors"}}) {
    // Some file systems write a truncated file to disk as it is closed, which would be timed.
    std::filesystem::remove(name);
    posix_spawn_file_actions_addopen(&streams, stream, name, O_WRONLY | O_CREAT, 0600);
  }
  pid_t child = 0;
  int status = posix_spawn(&child, argv[0], &streams, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (status != 0 || waitpid(child, &status, 0) < 0 || status != 0) {
    throw std::runtime_error("cannot run " + job.command[0] + ": " + read_file("errors"));
  }
  Timing timing;
  std::memcpy(&timing, read_file(timing_file).data(), sizeof timing);
  return timing;
}

}  // namespace numgrove::benchmark
