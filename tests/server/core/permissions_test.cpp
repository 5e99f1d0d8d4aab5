#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "tests/server/rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

using AnyRequest = v1::ClientMessage;

enum class Caller : std::uint8_t { guest, player, blocked, moderator, revoked };

/// Who may send a request.
enum class Need : std::uint8_t { nothing, a_name, no_block, moderator };

// With no default, a new request fails to compile until it is considered here.
Need need_of(AnyRequest::BodyCase request) {
  switch (request) {
    case AnyRequest::kHello:
    case AnyRequest::kPing:
    case AnyRequest::kPong:
    case AnyRequest::BODY_NOT_SET:
    case AnyRequest::kWatch:
    case AnyRequest::kUnwatch:
    case AnyRequest::kListSeeks:
    case AnyRequest::kListPlayers:
    case AnyRequest::kListLiveGames:
    case AnyRequest::kGetLeaderboard:
    case AnyRequest::kGetHistory:
    case AnyRequest::kExportGames:
    case AnyRequest::kGetTournament:
    case AnyRequest::kFollowTournament:
    case AnyRequest::kListTournaments:
    case AnyRequest::kLookUp:
    case AnyRequest::kFollowLobby:
    case AnyRequest::kUnfollow:
    case AnyRequest::kGetProfile:
    case AnyRequest::kAnalyse:
    case AnyRequest::kAnswerQuestion:
    case AnyRequest::kListGames:
    case AnyRequest::kFindPlayers:
    case AnyRequest::kListRulesets:
    case AnyRequest::kListForbidden:
    case AnyRequest::kPlayOut:
    case AnyRequest::kGetSeason:
    case AnyRequest::kSignIn: return Need::nothing;
    case AnyRequest::kMove:
    case AnyRequest::kInvite:
    case AnyRequest::kCancel:
    case AnyRequest::kDecline:
    case AnyRequest::kResign:
    case AnyRequest::kAbort:
    case AnyRequest::kAnswerOffer:
    case AnyRequest::kCreateTournament:
    case AnyRequest::kStartTournament:
    case AnyRequest::kStopTournament:
    case AnyRequest::kRemoveEntrant:
    case AnyRequest::kAttend:
    case AnyRequest::kArbitrate:
    case AnyRequest::kChangeToken:
    case AnyRequest::kRename:
    case AnyRequest::kGetAccount:
    case AnyRequest::kSetPassword:
    case AnyRequest::kMakeLink:
    case AnyRequest::kSignOut:
    case AnyRequest::kDeleteAccount:
    case AnyRequest::kBlock:
    case AnyRequest::kPrivacy:
    case AnyRequest::kWarning:
    case AnyRequest::kFileReport: return Need::a_name;
    case AnyRequest::kSeek:
    case AnyRequest::kAccept:
    case AnyRequest::kSay:
    case AnyRequest::kMakeOffer: return Need::no_block;
    case AnyRequest::kListReports:
    case AnyRequest::kListActions:
    case AnyRequest::kGetRecord:
    case AnyRequest::kModerate: return Need::moderator;
  }
  throw std::logic_error("there is no such request");
}

/// An empty one of each kind, found by its field's number. The gateway answers heartbeats itself.
std::vector<AnyRequest> every_request() {
  std::vector<AnyRequest> all;
  for (std::uint32_t field = AnyRequest::kMove; field < 200; ++field) {
    std::string bytes;
    {
      google::protobuf::io::StringOutputStream stream(&bytes);
      google::protobuf::io::CodedOutputStream coded(&stream);
      coded.WriteTag(field << 3U | 2U);
      coded.WriteVarint32(0);
    }
    if (AnyRequest request;
        request.ParseFromString(bytes) && request.body_case() != AnyRequest::BODY_NOT_SET)
      all.push_back(request);
  }
  return all;
}

/// The sender has just played ann, is playing bo, and can take a seek of ann's.
class Permissions : public Rig, public testing::WithParamInterface<Caller> {
 protected:
  void SetUp() override {
    sender = sign_in("sender");
    if (GetParam() == Caller::moderator) {
      order({"moderator", "sender"});
      sender = sign_in("sender");
    }
    pair(sender, sign_in("bo"));
    const Id ann = sign_in("ann");
    finished = pair(sender, ann);
    ask(ann, requests::resign(finished));
    ask(ann, requests::seek(settings_of("four")));
    listing = last(ann, v1::ServerMessage::kSeekOpened).seek_opened().listing_id();
    ask(ann, test::file_report("bo", "rude"));

    if (GetParam() == Caller::guest) sender = sign_in("");
    if (GetParam() == Caller::blocked) ask(ann, test::block("sender"));
    if (GetParam() != Caller::revoked) return;
    ask(sender, test::make_link("the code of a sign-in link"));
    ask(sender, test::with_code("sender", "the code of a sign-in link", "the token of a phone"));
    ASSERT_EQ(outcome(sender, test::sign_out("first")), "ok");
    EXPECT_FALSE(core().handle(sender, test::get_account(), {})) << "its connection is gone";
    ASSERT_EQ(outcome(sender = connect(), hello("sender")), "wrong_token");
  }

  /// How the request is refused for who sends it, or "ok" if it is not.
  static std::string expected(Need need) {
    if (GetParam() == Caller::revoked) return "hello_first";
    if (GetParam() == Caller::guest && need != Need::nothing) return "name_needed";
    if (GetParam() != Caller::moderator && need == Need::moderator) return "not_moderator";
    return GetParam() == Caller::blocked && need == Need::no_block ? "unwanted" : "ok";
  }

  Id sender{};
  GameId finished;
  std::uint64_t listing = 0;
};

void PrintTo(Caller role, std::ostream* out) {
  constexpr std::array names{"guest", "player", "blocked", "moderator", "revoked"};
  *out << names.at(static_cast<std::size_t>(role));
}

INSTANTIATE_TEST_SUITE_P(Senders, Permissions,
                         testing::Values(Caller::guest, Caller::player, Caller::blocked,
                                         Caller::moderator, Caller::revoked));

TEST_P(Permissions, EachRequestIsOpenToThoseWhoMaySendIt) {
  const std::set<std::string> for_who_sends{"hello_first", "name_needed", "not_moderator",
                                            "unwanted"};
  for (const AnyRequest& aimed :
       {requests::say(finished, "hi"), requests::offer(finished, v1::OFFER_KIND_REMATCH),
        requests::seek(settings_of("connect4"), "ann"), requests::accept_listing(listing)}) {
    ASSERT_EQ(need_of(aimed.body_case()), Need::no_block);
    EXPECT_EQ(outcome(sender, aimed), expected(Need::no_block)) << aimed.body_case();
  }
  const std::vector<AnyRequest> all = every_request();
  ASSERT_GT(all.size(), 50U);
  for (const AnyRequest& request : all) {
    const Need need = need_of(request.body_case());
    // An empty one is aimed at nobody, and may be refused for what it lacks.
    const std::string result = outcome(sender, request);
    EXPECT_EQ(for_who_sends.contains(result) ? result : "ok",
              expected(need == Need::no_block ? Need::a_name : need))
        << request.body_case();
  }
}

TEST_P(Permissions, EachOrderIsForModeratorsAndNoneOnAModerator) {
  sign_in("chief");
  order({"moderator", "chief"});
  // In this order each has something to do.
  using v1::Moderate;
  const std::vector verbs{Moderate::VERB_WARN,       Moderate::VERB_MUTE,   Moderate::VERB_UNMUTE,
                          Moderate::VERB_BAN,        Moderate::VERB_UNBAN,  Moderate::VERB_LINK,
                          Moderate::VERB_DISQUALIFY, Moderate::VERB_RENAME, Moderate::VERB_CLOSE};
  ASSERT_EQ(verbs.size(), Moderate::Verb_MAX);
  const std::string refusal = expected(Need::moderator);
  for (const Moderate::Verb verb : verbs) {
    EXPECT_EQ(outcome(sender, test::moderate(verb, "bo", "a-name-or-a-code-too", 1)), refusal)
        << verb;
    if (verb == Moderate::VERB_CLOSE) continue;
    for (const char* name : {"chief", "sender"}) {
      EXPECT_EQ(outcome(sender, test::moderate(verb, name, "another-name-or-code", 1)),
                refusal == "ok" ? "not_allowed" : refusal)
          << verb;
    }
  }
}

}  // namespace
}  // namespace inarow::server
