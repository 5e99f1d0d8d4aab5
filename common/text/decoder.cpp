#include "common/text/decoder.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <sstream>
#include <system_error>
#include <utility>

#include "common/text/parse.hpp"

namespace inarow {

std::optional<TextDecoder> TextDecoder::of(std::string_view label) {
  // Files with these labels use a larger encoding, as the WHATWG Encoding Standard has it.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> meanings{
      {{" utf8 ", "UTF-8"},
       {" gb2312 gb_2312 gb-2312 gbk x-gbk euc-cn ", "GB18030"},
       {" shift_jis shift-jis sjis x-sjis ms932 ", "CP932"},
       {" euc-kr ks_c_5601-1987 ", "CP949"},
       {" iso-8859-1 iso8859-1 latin1 ascii us-ascii ", "CP1252"}}};
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; };
  if (label.empty() || !std::ranges::all_of(label, is_plain)) return std::nullopt;
  std::string name = ascii_lower(label);
  const std::string word = ' ' + name + ' ';
  for (const auto& [labels, meaning] : meanings) {
    if (labels.find(word) != std::string_view::npos) name = meaning;
  }
  const iconv_t opened = iconv_open("UTF-8", name.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  TextDecoder decoder;
  decoder.converter_ = {opened, iconv_close};
  constexpr std::string_view ascii = "(;B[\\])";
  if (decoder.decode(ascii, true) != ascii) return std::nullopt;
  return decoder;
}

std::string TextDecoder::decode(std::string_view bytes, bool last) {
  waiting_ += bytes;
  if (!converter_) {
    if (!last && (waiting_.empty() || waiting_ == "\xFF" || waiting_ == "\xFE")) return {};
    const bool little = waiting_.starts_with("\xFF\xFE");
    const bool big = waiting_.starts_with("\xFE\xFF");
    unit_bytes_ = little || big ? 2 : 1;
    const iconv_t opened = iconv_open("UTF-8", little ? "UTF-16LE" : big ? "UTF-16BE" : "UTF-8");
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw std::system_error(errno, std::generic_category(), "cannot decode text");
    }
    converter_ = {opened, iconv_close};
  }
  constexpr std::string_view replacement = "\uFFFD";
  std::string text(waiting_.size() * replacement.size(), '\0');
  char* from = waiting_.data();
  char* to = text.data();
  std::size_t left = waiting_.size();
  for (std::size_t room = text.size(); left > 0; room -= replacement.size()) {
    iconv(static_cast<iconv_t>(converter_.get()), &from, &left, &to, &room);
    if (left == 0 || (errno == EINVAL && !last)) break;
    const std::size_t invalid = std::min(left, unit_bytes_);
    from += invalid;
    left -= invalid;
    to += replacement.copy(to, room);
  }
  waiting_.erase(0, waiting_.size() - left);
  text.resize(to - text.data());
  constexpr std::string_view mark = "\uFEFF";
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;)
    text.erase(at, mark.size());
  return text;
}

std::string first_word_of(std::istream& stream) {
  std::string line;
  TextDecoder decoder;
  std::string word;
  // To the end of the word and no further, since a terminal would wait for more.
  for (char byte = 0; line.size() < 1000 && stream.get(byte);) {
    line += decoder.decode({&byte, 1});
    if (std::istringstream words(line); words >> word && !words.eof()) break;
  }
  return word;
}

}  // namespace inarow
