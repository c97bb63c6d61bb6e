#include <iostream>
#include <memcard/story.hpp>

#include "tale.hpp"
#include "tale_fr.hpp"

int main() {
  using namespace memcard::story;
  State<tale_needs> state;
  Runner runner{Story{tale_image}, state};
  std::cout << runner.next().text << " ";
  runner.resume(Story{tale_fr_image});
  while (const Event event = runner.next()) std::cout << event.text << " ";
}
