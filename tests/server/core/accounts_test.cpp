#include <gmock/gmock.h>

#include "tests/server/rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

class Accounts : public Rig {
 protected:
  Id visit(const std::string& address = "192.0.2.1") {
    const Id id = connect({.address = address, .secure = true});
    EXPECT_EQ(outcome(id, hello("")), "ok");
    return id;
  }

  static v1::ClientMessage hello_again(const std::string& name, const std::string& token) {
    v1::ClientMessage request = hello(name, token);
    request.mutable_hello()->set_existing(true);
    request.mutable_hello()->set_shared(true);
    return request;
  }

  Id come_with(const std::string& token, const std::string& name = "ann") {
    const Id id = connect({.address = "192.0.2.1", .secure = true});
    EXPECT_EQ(outcome(id, hello_again(name, token)), "ok");
    return id;
  }

  std::string try_token(const std::string& token) {
    return outcome(connect(), hello_again("ann", token));
  }

  /// Ann's first device, on which she has set `password` if there is one.
  Id enrol_ann(const std::string& password = "") {
    disconnect(sign_in("ann"));
    const Id id = come_with(laptop);
    if (!password.empty()) {
      EXPECT_EQ(outcome(id, test::set_password(password)), "ok");
    }
    return id;
  }

  Id link_phone(Id from) {
    EXPECT_EQ(outcome(from, test::make_link(code)), "ok");
    EXPECT_EQ(outcome(visit(), test::with_code("ann", code, phone)), "ok");
    return come_with(phone);
  }

  std::string guess(const std::string& password, const std::string& address = "192.0.2.1") {
    return outcome(visit(address), test::with_password("ann", password, phone));
  }

  v1::Account account_of(Id id) { return ask(id, test::get_account()).account(); }

  const std::string laptop = "the usual long token";
  const std::string phone = "the token of a phone";
  const std::string code = "the code of a sign-in link";
  const std::string secret = "correct horse";
};

TEST_F(Accounts, SigningInNeverCreatesAName) {
  enrol_ann(secret);
  EXPECT_EQ(outcome(connect(), hello_again("anne", laptop)), "no_such_player");
  EXPECT_EQ(outcome(visit(), test::with_password("anne", secret, phone)), "no_such_player");
  EXPECT_EQ(outcome(visit(), test::with_code("anne", code, phone)), "no_such_player");
  EXPECT_EQ(order({"players"})->rows.size(), 1U);
}

TEST_F(Accounts, ALinkWorksOnceAndIsNoToken) {
  const Id first = enrol_ann();
  ASSERT_EQ(outcome(first, test::make_link(code)), "ok");
  EXPECT_EQ(try_token(code), "wrong_token");
  restart();
  EXPECT_EQ(outcome(visit(), test::with_code("ann", code, phone)), "ok");
  EXPECT_EQ(outcome(visit(), test::with_code("ann", code, phone)), "ok")
      << "the same request again";
  EXPECT_EQ(outcome(visit(), test::with_code("ann", code, "the token of a thief")), "wrong_link");
  EXPECT_EQ(account_of(come_with(phone)).devices_size(), 2);
  EXPECT_EQ(try_token(laptop), "ok");
}

TEST_F(Accounts, ALinkLastsTenMinutes) {
  const Id first = enrol_ann();
  ask(first, test::make_link(code));
  EXPECT_GT(account_of(first).devices(1).expires_unix_ms(), 0);
  pass(10min);
  EXPECT_EQ(outcome(visit(), test::with_code("ann", code, phone)), "wrong_link");
  EXPECT_EQ(account_of(first).devices_size(), 1);
}

TEST_F(Accounts, DevicesAreListedWithTheirLabelAndLastUse) {
  disconnect(link_phone(enrol_ann()));
  pass(3h);
  v1::ClientMessage named = hello_again("ann", phone);
  named.mutable_hello()->set_device("Firefox\non Android");
  ask(connect(), named);
  restart();
  const v1::Account account = account_of(come_with(phone));
  ASSERT_EQ(account.devices_size(), 2);
  const auto& own = *std::ranges::find_if(account.devices(), &v1::Account::Device::current);
  EXPECT_EQ(own.label(), "Firefox on Android");
  EXPECT_EQ(Millis{own.used_unix_ms() - own.added_unix_ms()}, 3h);
  EXPECT_EQ(std::ranges::count_if(account.devices(), &v1::Account::Device::online), 1);
}

TEST_F(Accounts, AVisitCountsAsUseUntilItsEnd) {
  const Id first = enrol_ann();
  const Id other = link_phone(first);
  pass(5min);
  disconnect(other);
  const v1::Account account = account_of(first);
  const auto& gone = *std::ranges::find(account.devices(), false, &v1::Account::Device::online);
  EXPECT_EQ(Millis{gone.used_unix_ms() - gone.added_unix_ms()}, 5min);
}

TEST_F(Accounts, ADeviceThatIsSignedOutCannotComeBackEvenByItsOwnLink) {
  const Id first = enrol_ann();
  const Id stolen = link_phone(first);
  ask(stolen, test::make_link("the way back of a thief"));
  const v1::Account account = account_of(stolen);
  const std::string id =
      std::ranges::find_if(account.devices(), &v1::Account::Device::current)->id();
  EXPECT_EQ(outcome(first, test::sign_out(id)), "ok");
  EXPECT_EQ(dismissed.at(stolen).details.cause, v1::CAUSE_SIGNED_OUT);
  EXPECT_FALSE(dismissed.contains(first));
  EXPECT_EQ(outcome(first, test::sign_out(id)), "no_such_device");
  restart();
  EXPECT_EQ(try_token(phone), "wrong_token");
  EXPECT_EQ(outcome(visit(), test::with_code("ann", "the way back of a thief", phone)),
            "wrong_link");
}

TEST_F(Accounts, TheLastDeviceCanGoOnlyOnceThereIsAPassword) {
  const Id first = enrol_ann();
  EXPECT_EQ(ask(first, test::sign_out("first")).error().cause(), v1::CAUSE_LAST_DEVICE);
  ask(first, test::set_password(secret));
  EXPECT_EQ(outcome(first, test::sign_out("first")), "ok");
  EXPECT_TRUE(dismissed.contains(first));
  restart();
  EXPECT_EQ(try_token(laptop), "wrong_token");
  EXPECT_EQ(guess(secret), "ok");
  EXPECT_EQ(try_token(phone), "ok");
}

TEST_F(Accounts, TheTwentyFirstDeviceReplacesTheOneThatHasBeenOfflineLongest) {
  const Id first = enrol_ann();
  const auto token = [](int number) { return "the token of device " + std::to_string(number); };
  for (int number = 2; number <= 21; ++number) {
    pass(1min);
    ask(first, test::make_link(code));
    ASSERT_EQ(outcome(visit(), test::with_code("ann", code, token(number))), "ok");
  }
  EXPECT_EQ(account_of(first).devices_size(), 20);
  EXPECT_EQ(try_token(token(2)), "wrong_token");
  EXPECT_EQ(try_token(token(3)), "ok");
  EXPECT_EQ(try_token(laptop), "ok");
}

TEST_F(Accounts, ANewTokenIsForOneDeviceAndTheOperatorsForTheWholeName) {
  const Id first = enrol_ann(secret);
  link_phone(first);
  v1::ClientMessage change;
  change.mutable_change_token()->set_token("the next token of the laptop");
  EXPECT_EQ(outcome(first, change), "ok");
  EXPECT_EQ(try_token(laptop), "wrong_token");
  EXPECT_EQ(try_token(phone), "ok");
  ASSERT_TRUE(order({"reset-token", "ann", "a token from the operator"}));
  EXPECT_EQ(try_token(phone), "wrong_token");
  EXPECT_EQ(guess(secret), "wrong_password");
  EXPECT_EQ(try_token("a token from the operator"), "ok");
}

TEST_F(Accounts, APasswordIsStoredAsArgon2idWhateverItsSpelling) {
  enrol_ann("caf\u00e9 au lait");
  restart();
  EXPECT_EQ(guess("cafe au lait"), "wrong_password");
  EXPECT_EQ(guess("cafe\u0301 au lait"), "ok");
  EXPECT_THAT(database.open().recovered().players.at(0).password,
              testing::StartsWith("$argon2id$"));
}

TEST_F(Accounts, APasswordNeedsASecureConnectionAndEightCharacters) {
  EXPECT_EQ(outcome(enrol_ann(secret), test::set_password("1234567", secret)), "bad_password");
  const Id plain = connect();
  EXPECT_FALSE(ask(plain, hello("ann")).welcome().takes_passwords());
  EXPECT_EQ(outcome(plain, test::with_password("ann", secret, phone)), "no_passwords_here");
  EXPECT_EQ(outcome(plain, test::set_password("another one", secret)), "no_passwords_here");
  EXPECT_EQ(outcome(plain, test::delete_account(secret)), "no_passwords_here");
}

TEST_F(Accounts, NoPasswordOpensANameThatHasNone) {
  enrol_ann();
  EXPECT_EQ(guess(""), "wrong_password");
  EXPECT_EQ(ask(visit(), test::with_password("ann", secret, phone)).error().cause(),
            v1::CAUSE_NO_PASSWORD);
}

TEST_F(Accounts, ChangingThePasswordTakesTheOldOneAndCanSignTheOthersOut) {
  const Id first = enrol_ann(secret);
  const Id other = link_phone(first);
  EXPECT_EQ(outcome(other, test::set_password("that of a thief")), "wrong_password");
  EXPECT_EQ(outcome(first, test::set_password("battery staple", secret, true)), "ok");
  EXPECT_TRUE(dismissed.contains(other));
  EXPECT_EQ(try_token(phone), "wrong_token");
  EXPECT_EQ(guess(secret), "wrong_password");
  EXPECT_EQ(guess("battery staple"), "ok");
}

TEST_F(Accounts, APasswordThatIsRemovedWhileItIsCheckedOpensNothing) {
  enrol_ann(secret);
  holds_queries = true;
  const Id thief = visit();
  send(thief, test::with_password("ann", secret, phone));
  order({"reset-token", "ann", "a token from the operator"});
  release_queries();
  EXPECT_EQ(inbox[thief].back().error().code(), v1::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(try_token(phone), "wrong_token");
}

TEST_F(Accounts, TheFormerNameStillGoesWithThePassword) {
  enrol_ann(secret);
  order({"rename", "ann", "anna"});
  EXPECT_EQ(guess(secret), "ok");
  EXPECT_EQ(account_of(come_with(phone)).name(), "anna");
}

TEST_F(Accounts, AWrongPasswordDoesNotLeadFromAFormerNameToThePresentOne) {
  enrol_ann(secret);
  sign_in("bo");
  for (const std::string name : {"ann", "bo"}) {
    ASSERT_TRUE(order({"rename", name, "hidden-" + name}));
    const v1::Error error = ask(visit(), test::with_password(name, "a guess", phone)).error();
    EXPECT_EQ(error.code(), v1::ERROR_CODE_WRONG_PASSWORD);
    EXPECT_THAT(error.SerializeAsString(), testing::Not(testing::HasSubstr("hidden")));
  }
}

TEST_F(Accounts, StrangersCannotLockTheOwnerOut) {
  enrol_ann(secret);
  pass(1h);
  for (int number = 1; number <= 13; ++number)
    ASSERT_EQ(guess("a guess", "203.0.113.1"), "wrong_password") << number;
  EXPECT_EQ(guess(secret, "203.0.113.1"), "too_many_guesses");
  for (int number = 1; number <= 3; ++number)
    EXPECT_EQ(guess("a guess", "203.0.113.2"), "wrong_password");
  EXPECT_EQ(guess("a guess", "203.0.113.2"), "too_many_guesses");
  EXPECT_EQ(guess(secret), "ok");
}

TEST_F(Accounts, AnAddressIsHeldToItsWrongGuessesAndNotToItsRightOnes) {
  options.limits.guesses_per_address.count = 3;
  enrol_ann(secret);
  for (int number = 1; number <= 4; ++number) EXPECT_EQ(guess(secret), "ok");
  holds_queries = true;
  const Id guesser = visit();
  for (int number = 1; number <= 3; ++number)
    send(guesser, test::with_password("ann", "a guess", phone));
  EXPECT_EQ(guess(secret), "too_many_guesses") << "those that are on their way count";
  release_queries();
  pass(20min);
  EXPECT_EQ(guess(secret), "ok");
}

TEST_F(Accounts, TheOperatorsLinkLastsAWeekAndRemovesAForgottenPassword) {
  enrol_ann(secret);
  ASSERT_TRUE(order({"link", "ann", code}));
  pass(167h);
  EXPECT_EQ(outcome(visit(), test::with_code("ann", code, phone)), "ok");
  EXPECT_EQ(outcome(come_with(phone), test::set_password("battery staple")), "ok");
}

TEST_F(Accounts, ABannedNameGetsNoNewDevice) {
  enrol_ann(secret);
  order({"ban", "ann", "spam"});
  EXPECT_EQ(guess("a guess"), "wrong_password");
  EXPECT_EQ(guess(secret), "banned");
}

TEST_F(Accounts, DeletingTakesThePasswordAndIsNoWayOutOfAGame) {
  const Id ann = enrol_ann(secret);
  const Id bo = sign_in("bo");
  const GameId game = pair(ann, bo);
  ask(ann, test::block("bo"));
  EXPECT_EQ(ask(ann, test::delete_account(secret)).error().cause(), v1::CAUSE_STILL_PLAYING);
  ask(ann, requests::resign(game));
  EXPECT_EQ(outcome(ann, test::delete_account("a guess")), "wrong_password");
  EXPECT_EQ(outcome(ann, test::delete_account(secret)), "ok");
  EXPECT_EQ(dismissed.at(ann).details.cause, v1::CAUSE_DELETED);
  EXPECT_EQ(try_token(laptop), "no_such_player");

  const Recovered left = database.open().take_recovered();
  EXPECT_EQ(left.players.at(0), (PlayerRow{.id = PlayerId{1},
                                           .name = {"deleted-1", "deleted-1"},
                                           .kind = AccountKind::deleted}));
  EXPECT_EQ(left.devices.size(), 1U);
  EXPECT_EQ(left.scores.size(), 1U);
  EXPECT_TRUE(left.contacts.empty());
}

}  // namespace
}  // namespace inarow::server
