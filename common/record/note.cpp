#include "common/record/note.hpp"

#include "common/text/json.hpp"
#include "common/text/unicode.hpp"

namespace inarow {

Note read_note(const nlohmann::ordered_json& object) {
  constexpr std::size_t most_characters = 4000;
  Note note;
  if (const auto ply = object.find("ply"); ply != object.end() && ply->is_number_integer()) {
    note.ply = ply->get<int>();
  }
  if (const auto score = object.find("score"); score != object.end() && score->is_number()) {
    note.score = score->get<double>();
  }
  if (const auto text = object.find("comment"); text != object.end() && text->is_string()) {
    note.comment = printable(text->get<std::string>(), most_characters);
  }
  return note;
}

nlohmann::ordered_json write_note(const Note& note) {
  nlohmann::ordered_json object{{"ply", note.ply}};
  if (note.score) object["score"] = *note.score;
  if (!note.comment.empty()) object["comment"] = note.comment;
  return object;
}

}  // namespace inarow
