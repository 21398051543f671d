#pragma once

#include <string>
#include <vector>

namespace numgrove::benchmark {

/// One whole process.
struct Job {
  std::vector<std::string> command;
  std::string input = "/dev/null";  ///< the file that is its standard input
};

struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;
  double peak_megabytes = 0;
  int status = 0;  ///< as a shell reports it
  bool timed_out = false;
};

/// Runs the job in the working folder. Its output goes to the files `output` and `errors`.
Timing time_job(const Job& job, unsigned cap_seconds);

/// The first argument that makes this program `stopwatch_main`.
inline constexpr const char* stopwatch_mode = "stopwatch";

/// A child's peak memory starts at its parent's, so `time_job` starts each job from a new, small
/// copy of this program. `arguments` are the cap and the command, ended by a null.
int stopwatch_main(char** arguments);

std::string own_path();
std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& bytes);

}  // namespace numgrove::benchmark
