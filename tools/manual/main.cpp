#include <fstream>
#include <iostream>

#include "manual.hpp"

int main(int argc, char** argv) {
  if (argc == 3 && (std::ofstream(argv[1]) << numgrove::cli::man_page() << std::flush) &&
      (std::ofstream(argv[2]) << numgrove::cli::bash_completion() << std::flush)) {
    return 0;
  }
  std::cerr << "numgrove_manual needs two paths that it can write: the man page, the completion\n";
  return 2;
}
