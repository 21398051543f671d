#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

#include "cli/documents/output_of.hpp"
#include "support/files.hpp"

namespace numgrove::test {
namespace {

/// Between them, these use every kind of block.
constexpr std::array page_commands{
    "solve --rules make6 4 4 4",
    "solve --rules four-fours --show best --target 105..120",
    "solve --deal 4",
    "compare --deal 4 --from 1..5 --vs domain=integer --vs shape=chain",
    "needs --rules make6 --repeat 3 --from 7..10",
    "worksheet --rules countdown --deal 4 --count 30",
    "reference operators",
};

/// Runs the command at the foot of a Markdown document, or of a picture.
std::string regenerated(const std::string& text) {
  const std::size_t start = text.rfind("numgrove ");
  REQUIRE(start != std::string::npos);
  const std::string line = text.substr(start, text.find_first_of("\n<", start) - start);
  const Outcome outcome =
      run_program({"bash", "-c", line},
                  {.environment = {"PATH=" + build_folder().string() + ":" + std::getenv("PATH")}});
  INFO(line << '\n' << outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

TEST_CASE("the command in a document makes the same bytes again") {
  const std::string command = GENERATE(from_range(page_commands));
  const Scratch scratch;
  output_of(command + " -o " + scratch.path("page.md"));
  CHECK(regenerated(scratch.read("page.md")) == scratch.read("page.md"));
}

TEST_CASE("a document does not depend on the number of threads") {
  const std::string command = "solve --deal 4 --from 1..8 --format html --threads ";
  CHECK((output_of(command + "1") == output_of(command + "3")));
}

TEST_CASE("the generated pages of the manual are up to date") {
  const std::filesystem::path docs = source_folder() / "docs";
  std::vector<std::filesystem::path> pages{docs / "operators.md", docs / "presets.md"};
  for (const auto& entry : std::filesystem::directory_iterator{docs / "gallery"}) {
    pages.push_back(entry);
  }
  for (const std::filesystem::path& page : pages) {
    const std::string fresh = regenerated(read_file(page));
    if (std::getenv("REGENERATE") != nullptr) std::ofstream{page} << fresh;
    INFO(page << " is stale; run REGENERATE=1 build/test_cli_documents");
    CHECK((read_file(page) == fresh));
  }
}

TEST_CASE("every kind of LaTeX document compiles, and nothing sticks out of the page") {
  SKIP_UNLESS(find_program("pdflatex"), "pdflatex is not installed");
  const std::string command = GENERATE(from_range(page_commands));
  const Scratch scratch;
  output_of(command + " -o " + scratch.path("page.tex"));
  const Outcome outcome = run_program(
      words(
          "pdflatex -interaction=nonstopmode -halt-on-error -draftmode -no-shell-escape page.tex"),
      {.folder = scratch.folder()});
  INFO(command << '\n' << outcome.out);
  CHECK(outcome.status == 0);
  CHECK(outcome.out.find("Overfull") == std::string::npos);
}

/// Shows each page in a frame as wide as a phone, and prints a line of findings for each.
constexpr std::string_view browser_probe = R"html(<pre id="findings"></pre><script>
onload = () => {
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument;
    const all = (selector) => [...page.querySelectorAll(selector)];
    const shown = (selector) => all(selector).filter((element) => element.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const sound = page.documentElement.scrollWidth <= frame.clientWidth &&
      all("script, [src], [href]:not([href^='#'], [href^='data:'])").length === 0 &&
      all("a").every((tile) => page.querySelector(tile.hash)) &&
      shown("mfrac").every((bar) => box(bar.children[0]).bottom <= box(bar.children[1]).top);
    const before = shown("main math").length;
    all("details").forEach((fold) => { fold.open = true; });
    findings.append([
      frame.name, sound ? "sound" : "broken",
      before < shown("main math").length ? "folded" : "open",
      `${all(".tiles a").length} tiles`, `${all(".tiles .gap").length} gaps`,
      shown("mfrac").length ? "fractions" : "-", shown("svg").length ? "trees" : "-",
    ].join(" ") + "\n");
  }
};
</script>)html";

TEST_CASE("every kind of page works in a browser as wide as a phone") {
  SKIP_UNLESS(find_program("chromium"), "chromium is not installed");
  const Scratch scratch;
  std::string frames{browser_probe};
  for (std::size_t index = 0; index < page_commands.size(); ++index) {
    const std::string name = std::to_string(index) + ".html";
    output_of(page_commands[index] + (" -o " + scratch.path(name)));
    frames += "<iframe width=360 name=" + name + " src=" + name + "></iframe>";
  }
  Arguments chromium = words(
      "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
      "--disable-background-networking --disable-component-update --hide-scrollbars "
      "--allow-file-access-from-files --dump-dom");
  if (geteuid() == 0)
    chromium.emplace_back("--no-sandbox");  // It does not start as root otherwise.
  chromium.push_back("--user-data-dir=" + scratch.path("profile"));
  chromium.push_back("file://" + scratch.write("frames.html", frames));
  const std::string dump = run_program(chromium).out;
  const std::string findings = dump.substr(0, dump.find("</pre>"));
  for (const char* expected : {"0.html sound folded 0 tiles 0 gaps fractions trees\n",
                               "1.html sound open 16 tiles 1 gaps fractions trees\n",
                               "2.html sound folded 1820 tiles 458 gaps fractions trees\n",
                               "3.html sound", "4.html sound", "5.html sound", "6.html sound"}) {
    CHECK_THAT(findings, ContainsSubstring(expected));
  }
}

}  // namespace
}  // namespace numgrove::test
