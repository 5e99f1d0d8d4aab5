#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "common/identity/name.hpp"
#include "common/identity/token_store.hpp"
#include "common/io/address/address.hpp"
#include "common/rating/glicko2.hpp"
#include "common/rules/time_control.hpp"
#include "common/text/decoder.hpp"
#include "common/text/unicode.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow {
namespace {

TEST(Glicko2, ReproducesGlickmansExample) {
  const std::array<RatedResult, 3> results{{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}}};
  const Rating after = updated({1500, 200, 0.06}, results);
  EXPECT_NEAR(after.value, 1464.05, 0.005);
  EXPECT_NEAR(after.deviation, 151.52, 0.005);
  EXPECT_NEAR(after.volatility, 0.059996, 0.0000005);
}

TEST(Glicko2, RatesAFirstWin) {
  const Rating after = updated({}, std::array{RatedResult{{}, 1}});
  EXPECT_NEAR(after.value, 1662.31, 0.005);
  EXPECT_NEAR(after.deviation, 290.32, 0.005);
}

TEST(Glicko2, ADeviationOf60IsProvisionalAfterAYearAwayAndNeverPassesANewcomers) {
  const Rating settled{1800, 60, 0.06};
  EXPECT_EQ(aged(settled, 0), settled);
  EXPECT_EQ(aged(settled, -5), settled);
  EXPECT_NEAR(aged(settled, 365).deviation, 110, 0.2);
  EXPECT_EQ(aged(settled, 100'000), (Rating{1800, 350, 0.06}));
}

TEST(Glicko2, StaysFiniteThroughLongStreaksAndUpsets) {
  Rating a;
  Rating b;
  for (int game = 0; game < 100'000; ++game) {
    const double score = game / 1000 % 2;
    const Rating next = updated(a, std::array{RatedResult{b, score}});
    b = updated(b, std::array{RatedResult{a, 1 - score}});
    a = next;
    ASSERT_LT(std::abs(a.value - 1500), 2000);
  }
}

TEST(Text, IsDecodedAsItsMarkSaysHoweverItIsCutUp) {
  using namespace std::string_literals;
  const auto decoded = [](const std::string& bytes) {
    TextDecoder decoder;
    std::string text;
    for (const char byte : bytes) text += decoder.decode({&byte, 1});
    text += decoder.decode({}, true);
    EXPECT_EQ(text, TextDecoder().decode(bytes, true));
    return text;
  };
  EXPECT_EQ(decoded("\uFEFFé\n\uFEFF😀"), "é\n😀");
  EXPECT_EQ(decoded("\xFF\xFE\xE9\0\x3D\xD8\0\xDE"s), "é😀");
  EXPECT_EQ(decoded("\xFE\xFF\0\xE9\xD8\x3D\0z\0"s), "é\uFFFDz\uFFFD");
  EXPECT_EQ(decoded("\xFFz\xE9z\xC3"), "\uFFFDz\uFFFDz\uFFFD");
}

TEST(Text, ADecimalIsDigitsWithAtMostOnePoint) {
  EXPECT_EQ(to_decimal("0.25"), 0.25);
  EXPECT_EQ(to_decimal(".5"), 0.5);
  EXPECT_EQ(to_decimal("5."), 5);
  for (const char* text : {"", ".", "1.2.3", "-1", "+1", ".-1", "1e3", "nan", "0x1", " 1"}) {
    EXPECT_EQ(to_decimal(text), std::nullopt) << text;
  }
}

TEST(Names, AreLettersOfAnyScript) {
  for (const char* name : {"a", "Zoë_2-b", "Ἀλέξης", "李雷", "अनुष्का", "ééééééééééééééééééééééé1"}) {
    EXPECT_TRUE(Name::parse(name)) << name;
  }
  for (const char* name : {"", "a b", "a.b", "a\x1b", "\xff", "😀", "\u0301a", "a\u200b", "a\u3164",
                           "abcdefghijklmnopqrstuvwxy"}) {
    EXPECT_FALSE(Name::parse(name)) << name;
  }
  EXPECT_FALSE(Name::parse(std::string_view("a\0b", 3)));
}

TEST(Names, AreTheSameWhateverTheCaseOrNormalisation) {
  const auto key = [](const char* name) { return Name::parse(name).value().key; };
  EXPECT_EQ(key("Zoë"), key("ZOE\u0308"));
  EXPECT_EQ(key("STRASSE"), key("straße"));
  EXPECT_EQ(key("ΟΔΟΣ"), key("οδος"));
  EXPECT_EQ(key("ａｎｎ"), key("𝐀nn"));
  EXPECT_NE(key("zoe"), key("zoë"));
}

TEST(Tokens, AreMadeOnceForEachServerAndNameAndSurviveAnEditor) {
  const test::TempFolder home;
  const TokenStore store(home.path(), "[::1]:7878");
  const Name ann = Name::parse("Ann").value();
  const TokenStore::Token token = store.obtain(ann);
  EXPECT_TRUE(token.is_new);
  EXPECT_NE(TokenStore(home.path(), "[::1]:7879").obtain(ann).text, token.text);
  std::ofstream(store.path_of(ann)) << "\xEF\xBB\xBF" << token.text << " \r\n";
  EXPECT_EQ(store.obtain(Name::parse("ANN").value()).text, token.text);
  std::ofstream(store.path_of(ann)) << "";
  EXPECT_THROW(store.obtain(ann), std::runtime_error);
}

TEST(Text, LosesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[1m\r\n\u009b\u202e\x7f"
                      "é\xff"),
            "a [1m     é\uFFFD");
  EXPECT_EQ(printable("日本語", 2), "日本");
  EXPECT_EQ(display_width("日e\u0301"), 3);
}

TEST(TimeControls, ReadBackWhatTheyPrint) {
  for (const char* text : {"5+3", "0.5+0.1", "100ms/move", "2s/move", "none", "0.000167+0"}) {
    EXPECT_EQ(TimeControl::parse(text).value().name(), text);
  }
  EXPECT_EQ(TimeControl::parse("0.5+0.1"), (TimeControl{Millis{30'000}, Millis{100}}));
  EXPECT_EQ(TimeControl::parse("10s+0.1s"), (TimeControl{Millis{10'000}, Millis{100}}));
  EXPECT_EQ(TimeControl::parse("2+50ms"), (TimeControl{Millis{120'000}, Millis{50}}));
  EXPECT_EQ(TimeControl::parse("1H+2"), (TimeControl{Millis{3'600'000}, Millis{2000}}));
  for (const char* text : {"", "5", "5 +3", "10x+1", "s+1", "0+0", "0+1", "5+", "-1+3", "1e3+0",
                           "0s/move", "1ms/move", "9999999+0", "2x/move", "nan+nan"}) {
    EXPECT_FALSE(TimeControl::parse(text)) << text;
  }
}

TEST(Addresses, TakeEveryFormOfTheManual) {
  const auto read = [](const char* text) { return Address::parse(text).value().with_code(); };
  EXPECT_EQ(read("Example.org"), "example.org:7878");
  EXPECT_EQ(read("[::1]"), "[::1]:7878");
  EXPECT_EQ(read(" [::1]:80/AbC1 "), "[::1]:80/abc1");
  for (const char* text : {"", ":1", "::1", "[::1", "[::1]x", "h:", "h:65536", "h:-1", "h/",
                           "h/a/b", "http://h", "a b"}) {
    EXPECT_FALSE(Address::parse(text)) << text;
  }
}

TEST(Addresses, MayListServersForAClient) {
  const auto read = [](const std::string& text) {
    return Address::parse_list(text).value().with_code();
  };
  const std::string pin = "tls://0123456789abcdefghjk@";
  EXPECT_EQ(read("one"), "one:7878");
  EXPECT_EQ(read("One, [::1]:80,three/C0DE"), "one:7878,[::1]:80,three:7878/c0de");
  EXPECT_EQ(read(pin + "one:1,two:2"), pin + "one:1,two:2");
  EXPECT_EQ(read(pin + "one:1," + pin + "two:2"), pin + "one:1,two:2");
  EXPECT_EQ(Address::parse_list(pin + "one,two")->each().at(1).server(), pin + "two:7878");
  for (const std::string text : {"one,", ",two", "one,,two", "one/c0de,two", "one,tls://two",
                                 "one,two:x", "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q"}) {
    EXPECT_FALSE(Address::parse_list(text)) << text;
  }
  EXPECT_FALSE(Address::parse_list("tls://one," + pin + "two"));
  EXPECT_FALSE(Address::parse("one,two")) << "nothing listens at a list";
}

TEST(Addresses, KeepTlsAndTheFingerprint) {
  const std::string pin = "0123456789abcdefghjk";
  EXPECT_EQ(Address::parse("TLS://Example.org").value().server(), "tls://example.org:7878");
  const Address address = Address::parse("tls://0123456789ABCDEFGHJK@[::1]:80/c0de").value();
  EXPECT_EQ(address.with_code(), "tls://" + pin + "@[::1]:80/c0de");
  EXPECT_EQ(address.without_code().with_code(), "tls://" + pin + "@[::1]:80");
  EXPECT_EQ(address.with_host("h").server(), "tls://" + pin + "@h:80");
  EXPECT_EQ(address.endpoint(), "[::1]:80");
  for (const std::string& text : std::vector<std::string>{
           "tls://", "tls://@h", "tls://abc@h", "tls://" + pin + "0@h", "tls://" + pin + "@",
           pin + "@h", "tls://tls://h", "tls:/h", "tls://../../../../../../..@h"}) {
    EXPECT_FALSE(Address::parse(text)) << text;
  }
}

TEST(Text, WrapsAtSpacesAndBreaksWhatIsTooLong) {
  EXPECT_THAT(wrapped("one two three", 7), testing::ElementsAre("one two", "three"));
  EXPECT_THAT(wrapped("a 五目並べ", 5), testing::ElementsAre("a", "五目", "並べ"));
}

}  // namespace
}  // namespace inarow
