#include "memcard/story/tools.hpp"
#include "story_compiler/spelling.hpp"

namespace memcard::story {

std::string cpp_header(const Story& story, std::string_view name) {
  using detail::join;
  using std::to_string;
  const Capacity needs = story.needs();
  std::string out = join(
      "// Made by `memcard story build`. Edit the script, not this file.\n#pragma once\n\n#include "
      "<memcard/story.hpp>\n\n",
      "/// The least that runs this edition of the story.\ninline constexpr memcard::story::Capacity ", name,
      "_needs{\n    .sections = ", to_string(needs.sections),
      ", .once_options = ", to_string(needs.once_options), ", .numbers = ", to_string(needs.numbers),
      ", .texts = ", to_string(needs.texts), ", .text_bytes = ", to_string(needs.text_bytes),
      ",\n    .calls = ", to_string(needs.calls), ", .effects = ", to_string(needs.effects),
      ", .options = ", to_string(needs.options), ", .line_bytes = ", to_string(needs.line_bytes),
      ", .history = 0};\n\ninline constexpr unsigned char ", name, "_image[] = {");
  const Bytes image = story.image();
  for (std::size_t at = 0; at < image.size(); ++at) {
    out.append(at % 32 == 0 ? "\n" : "").append(to_string(static_cast<unsigned>(image[at]))).append(",");
  }
  return out + "\n};\n";
}

}  // namespace memcard::story
